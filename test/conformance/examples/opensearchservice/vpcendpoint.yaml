apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: Domain
metadata: { name: domain }
spec: { name: $(name), vpcOptions: { subnetIDs: [subnet-11111111] } }
---
apiVersion: opensearchservice.services.k8s.aws/v1alpha1
kind: VPCEndpoint
metadata: { name: private }
spec:
  domainRef: { from: { name: domain } }
  vpcOptions: { subnetIDs: [subnet-22222222, subnet-33333333], securityGroupIDs: [sg-11111111] }
test:
  edits:
    vpcOptions.securityGroupIDs: { removed: $(left) }
    vpcOptions.subnetIDs: { removed: $(left) }
---
harmlessResets: [vpcOptions]
