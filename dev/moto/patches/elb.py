"""Elastic Load Balancing: members that moto drops, both forms of actions and conditions, and deletion protection."""

from typing import Any

from moto.core.exceptions import RESTError
from moto.core.responses import ActionResult
from moto.ec2.models.subnets import Subnet
from moto.elb import urls
from moto.elbv2.exceptions import DuplicateLoadBalancerName
from moto.elbv2.models import FakeAction, FakeListener, FakeLoadBalancer, FakeTargetGroup
from moto.elbv2.responses import ELBV2Response

from .common import without_none

CONFIGURATIONS = {"host-header": "HostHeaderConfig", "path-pattern": "PathPatternConfig"}


def apply() -> None:
    """Moto routes both versions of the API through its service `elb`."""
    urls.ELBV2Response = Handler
    FakeLoadBalancer.availability_zones = property(zones_of)


class Handler(ELBV2Response):
    def create_load_balancer(self) -> ActionResult:
        if any(each.name == self._get_param("Name") for each in self.elbv2_backend.load_balancers.values()):
            raise DuplicateLoadBalancerName
        reply = super().create_load_balancer()
        balancer = reply.result["LoadBalancers"][0]
        balancer.scheme = balancer.scheme or "internet-facing"
        balancer.customer_owned_ipv4_pool = self._get_param("CustomerOwnedIpv4Pool")
        self._store_network(balancer)
        return reply

    def set_subnets(self) -> ActionResult:
        reply = super().set_subnets()
        self._store_network(self.elbv2_backend.load_balancers[self._get_param("LoadBalancerArn")])
        return reply

    def delete_load_balancer(self) -> ActionResult:
        balancer = self.elbv2_backend.load_balancers.get(self._get_param("LoadBalancerArn"))
        if balancer and balancer.attrs["deletion_protection.enabled"] == "true":
            message = f"Load balancer '{balancer.arn}' cannot be deleted because deletion protection is enabled"
            raise RESTError("OperationNotPermitted", message)
        return super().delete_load_balancer()

    def create_target_group(self) -> ActionResult:
        reply = super().create_target_group()
        group = reply.result["TargetGroups"][0]
        group.health_check_enabled = self._get_params().get("HealthCheckEnabled", group.health_check_enabled)
        return reply

    def modify_target_group(self) -> ActionResult:
        reply = super().modify_target_group()
        group: FakeTargetGroup = reply.result["TargetGroups"][0]
        if self._get_param("Matcher"):
            group.matcher = self._get_param("Matcher")
        return reply

    def create_listener(self) -> ActionResult:
        reply = super().create_listener()
        self._store_listener(reply.result["Listeners"][0])
        return reply

    def modify_listener(self) -> ActionResult:
        listener = self.elbv2_backend.describe_listeners(None, [self._get_param("ListenerArn")])[0]
        self._store_listener(listener)
        return ActionResult({"Listeners": [listener]})

    def create_rule(self) -> ActionResult:
        return self._shown_rule(super().create_rule())

    def modify_rule(self) -> ActionResult:
        return self._shown_rule(super().modify_rule())

    def _store_network(self, balancer: FakeLoadBalancer) -> None:
        balancer.mappings = {each["SubnetId"]: each for each in self._get_param("SubnetMappings", [])}
        balancer.ip_address_type = self._get_param("IpAddressType", balancer.ip_address_type)
        earlier = getattr(balancer, "enable_prefix_for_ipv6_source_nat", "off")
        balancer.enable_prefix_for_ipv6_source_nat = self._get_param("EnablePrefixForIpv6SourceNat", earlier)

    def _store_listener(self, listener: FakeListener) -> None:
        params = self._get_params()
        listener.port = params.get("Port", listener.port)
        listener.protocol = params.get("Protocol", listener.protocol)
        listener.ssl_policy = params.get("SslPolicy", listener.ssl_policy)
        listener.alpn_policy = [each for each in params.get("AlpnPolicy", listener.alpn_policy) if each != "None"]
        if "MutualAuthentication" in params:
            listener.mutual_authentication = params["MutualAuthentication"]
        if "Certificates" in params:
            listener.certificates = [each["CertificateArn"] for each in params["Certificates"]]
        if "DefaultActions" in params:
            listener.default_actions = listener._default_rule[0].actions = shown_actions(params["DefaultActions"])
        if listener.protocol not in ("HTTPS", "TLS"):
            listener.ssl_policy, listener.certificates = None, []

    def _shown_rule(self, reply: ActionResult) -> ActionResult:
        rule = reply.result["Rules"][0]
        rule.actions = shown_actions([action.data for action in rule.actions])
        for condition in rule.conditions:
            if name := CONFIGURATIONS.get(condition.get("Field")):
                condition["Values"] = condition.setdefault(name, {"Values": condition.get("Values")})["Values"]
        return reply


def shown_actions(actions: list[dict[str, Any]]) -> list[FakeAction]:
    for action in actions:
        for hidden in ("ClientSecret", "UseExistingClientSecret"):
            action.get("AuthenticateOidcConfig", {}).pop(hidden, None)
        if "TargetGroupArn" in action:
            action.setdefault("ForwardConfig", {"TargetGroups": [{"TargetGroupArn": action["TargetGroupArn"]}]})
    return [FakeAction(action) for action in actions]


def zones_of(balancer: FakeLoadBalancer) -> list[dict[str, Any]]:
    def zone(subnet: Subnet) -> dict[str, Any]:
        mapping = getattr(balancer, "mappings", {}).get(subnet.id, {})
        address = without_none({**mapping, "SubnetId": None})
        addresses = [address] if address else None
        return {"SubnetId": subnet.id, "ZoneName": subnet.availability_zone, "LoadBalancerAddresses": addresses}

    return [zone(subnet) for subnet in balancer.subnets]
