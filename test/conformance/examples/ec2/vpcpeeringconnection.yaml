apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16], amazonProvidedIPv6CIDRBlock: true }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: second-vpc }
spec: { cidrBlocks: [10.1.0.0/16], amazonProvidedIPv6CIDRBlock: true }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPCPeeringConnection
metadata: { name: accepted }
spec:
  vpcRef: { from: { name: vpc } }
  peerVPCRef: { from: { name: second-vpc } }
  accepterPeeringConnectionOptions:
    allowDNSResolutionFromRemoteVPC: true
    allowEgressFromLocalClassicLinkToRemoteVPC: true
    allowEgressFromLocalVPCToRemoteClassicLink: true
  requesterPeeringConnectionOptions:
    allowDNSResolutionFromRemoteVPC: true
    allowEgressFromLocalClassicLinkToRemoteVPC: true
    allowEgressFromLocalVPCToRemoteClassicLink: true
  acceptRequest: true
  peerOwnerID: "123456789012"
  peerRegion: us-west-2
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    accepterPeeringConnectionOptions.allowDNSResolutionFromRemoteVPC:
      also:
        accepterPeeringConnectionOptions:
          allowDNSResolutionFromRemoteVPC: false
          allowEgressFromLocalClassicLinkToRemoteVPC: false
          allowEgressFromLocalVPCToRemoteClassicLink: false
        requesterPeeringConnectionOptions:
          allowDNSResolutionFromRemoteVPC: false
          allowEgressFromLocalClassicLinkToRemoteVPC: false
          allowEgressFromLocalVPCToRemoteClassicLink: false
---
excused:
  An acceptance cannot be taken back, so a case of its own edits it: [spec.acceptRequest]
  Only a request that awaits acceptance has it, which a case of its own shows: [status.expirationTime]
harmlessResets: [acceptRequest, accepterPeeringConnectionOptions, requesterPeeringConnectionOptions]
