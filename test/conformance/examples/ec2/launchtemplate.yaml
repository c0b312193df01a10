apiVersion: ec2.services.k8s.aws/v1alpha1
kind: LaunchTemplate
metadata: { name: web }
spec:
  name: $(name)
  versionDescription: The shop
  data:
    imageID: ami-12345678
    instanceType: t3.micro
    userData: ZWNobyBoaQ==
    blockDeviceMappings: [{ deviceName: /dev/xvda, ebs: { encrypted: true, volumeSize: 20 } }]
    metadataOptions: { httpTokens: required }
    disableAPITermination: true
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits: { data.userData: { to: ZWNobyBobw== } }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: LaunchTemplate
metadata: { name: full }
spec:
  name: $(name)
  data: {}
test:
  fill: { except: [data.userData, defaultVersion] }
---
excused:
  AWS requires it of any requirements, so it cannot be removed alone:
    - spec.data.instanceRequirements.memoryMiB.min
    - spec.data.instanceRequirements.vCPUCount.min
  A case of its own moves it, since an edit must name a version that exists: [spec.defaultVersion]
  Only a template that a service manages has it: [status.operator]
harmlessResets: [data, versionDescription]
