"""Endpoint services: tokens, tag filters, address types and regions. No load balancer is checked."""

from moto.core.responses import ActionResult

from .records import Record, Records, changed_list

LISTS = ("GatewayLoadBalancerArns", "NetworkLoadBalancerArns", "SupportedIpAddressTypes", "SupportedRegions")
DEFAULTS = {
    "AcceptanceRequired": True,
    "ManagesVpcEndpoints": False,
    "ServiceState": "Available",
    "SupportedIpAddressTypes": ["ipv4"],
}


class Service(Record):
    prefix, key, tagged_as = "vpce-svc", "ServiceId", "vpc-endpoint-service"
    absent = "InvalidVpcEndpointServiceId.NotFound"
    principals = ()

    def shown(self) -> dict:
        region, members = self.ec2_backend.region_name, self.members
        regions = dict.fromkeys([region, *members.get("SupportedRegions", [])])
        proof = {"Name": "_proof", "State": "pendingVerification", "Type": "TXT", "Value": f"vpce:{self.id}"}
        return {
            **super().shown(),
            "AvailabilityZones": [f"{region}a"],
            "BaseEndpointDnsNames": [f"{self.id}.{region}.vpce.amazonaws.com"],
            "PrivateDnsNameConfiguration": proof if members.get("PrivateDnsName") else None,
            "ServiceName": f"com.amazonaws.vpce.{region}.{self.id}",
            "ServiceType": [{"ServiceType": "GatewayLoadBalancer" if members.get(LISTS[0]) else "Interface"}],
            "SupportedRegions": [{"Region": each, "ServiceState": "Available"} for each in regions],
        }


class Handler(Records):
    def create_vpc_endpoint_service_configuration(self) -> ActionResult:
        def create() -> ActionResult:
            return ActionResult({"ServiceConfiguration": self.new_record(Service, DEFAULTS | self.sent()).shown()})

        return self.once_per_token(create)

    def describe_vpc_endpoint_service_configurations(self) -> ActionResult:
        return self.described(Service, "ServiceConfigurations")

    def modify_vpc_endpoint_service_configuration(self) -> ActionResult:
        members, sent = self.record(Service).members, self.sent()
        members.update({name: changed_list(members.get(name, []), sent, name) for name in LISTS})
        members.update({name: sent[name] for name in ("AcceptanceRequired", "PrivateDnsName") if name in sent})
        if sent.get("RemovePrivateDnsName"):
            members.pop("PrivateDnsName", None)
        return ActionResult({"Return": True})

    def describe_vpc_endpoint_service_permissions(self) -> ActionResult:
        return ActionResult({"AllowedPrincipals": [{"Principal": each} for each in self.record(Service).principals]})

    def modify_vpc_endpoint_service_permissions(self) -> ActionResult:
        service = self.record(Service)
        service.principals = changed_list(service.principals, self.sent(), "AllowedPrincipals")
        return ActionResult({"ReturnValue": True})

    def delete_vpc_endpoint_service_configurations(self) -> ActionResult:
        for each in self._get_param("ServiceIds"):
            del self.records(Service)[self.record(Service, each).id]
        return ActionResult({"Unsuccessful": []})
