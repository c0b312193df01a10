ElasticIPAddress:
  retry:
    - "InvalidNetworkInterfaceID.NotFound: The networkInterface ID 'eni-1' does not exist"
    - "InvalidAddress.PtrSet: The address with allocation id [eipalloc-1] cannot be released because it has a PTR record set."
RouteTable:
  ambiguous:
    - "InvalidParameterValue: route table rtb-1 and network gateway igw-1 belong to different networks"
  retry:
    - "InvalidTransitGatewayID.NotFound: The transitGateway ID 'tgw-1' does not exist."
  terminal:
    - "InvalidParameterValue: route table rtb-1 and interface interface-1 belong to different networks"
VPC:
  retry:
    - "UnsupportedOperation: The operation AllocateIpamPoolCidr is not supported. Account 123456789012 is not monitored by IPAM ipam-1."
    - "CidrConflict: CIDR range conflicts"
VPCEndpoint:
  retry:
    - "InvalidParameter: private-dns-enabled cannot be set because there is already a conflicting DNS domain for kms.us-west-2.amazonaws.com in the VPC vpc-1"
    - "InvalidParameter: Enabling private DNS requires both enableDnsSupport and enableDnsHostnames VPC attributes set to true for vpc-1"
    - "InvalidParameter: To set PrivateDnsOnlyForInboundResolverEndpoint to true, the VPC vpc-1 must have a Gateway endpoint for the service."
    - "InvalidParameter: Private DNS can only be enabled after the endpoint connection is accepted by the owner of com.amazonaws.vpce.us-west-2.vpce-svc-1"
    - "InvalidParameter: Private DNS can't be enabled because the service com.amazonaws.vpce.us-west-2.vpce-svc-1 has not verified the private DNS name."
  terminal:
    - "InvalidParameter: DnsOptions PrivateDnsOnlyForInboundResolverEndpoint is applicable only to Interface VPC Endpoints."
FlowLog:
  ambiguous:
    - "InvalidParameter: Unable to assume given IAM role"
Instance:
  ambiguous:
    - "InvalidParameterValue: Value (web) for parameter iamInstanceProfile.name is invalid. Invalid IAM Instance Profile name"
  retry:
    - "IncorrectInstanceState: The instance 'i-1' is not in the 'stopped' state."
  terminal:
    - "InvalidUserData.Malformed: Invalid BASE64 encoding of user data."
ManagedPrefixList:
  retry:
    - "PrefixListVersionMismatch: The prefix list has another version"
  terminal:
    - "PrefixListMaxEntriesExceeded: The prefix list would have too many entries"
TransitGateway:
  retry:
    - "IncorrectState: tgw-1 has non-deleted VPC Attachments"
