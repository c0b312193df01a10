apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: VPCLink
metadata: { name: link }
spec:
  name: $(name)
  subnetIDs: [subnet-0a1b2c3d, subnet-1a2b3c4d]
  securityGroupIDs: [sg-0a1b2c3d]
  tags: { stage: test, team: blue }
