"""Proxies: changes, defaults and slow states."""

from moto.core.responses import ActionResult
from moto.rds.models import DBProxy
from moto.rds.responses import RDSResponse

from ..common import begin, passing_state
from .base import refuse_if

AUTH = {"AuthScheme": "SECRETS", "IAMAuth": "DISABLED", "ClientPasswordAuthType": "POSTGRES_SCRAM_SHA_256"}
ATTRIBUTES = {
    "DebugLogging": "debug_logging",
    "IdleClientTimeout": "idle_client_timeout",
    "RequireTLS": "require_tls",
    "RoleArn": "role_arn",
    "SecurityGroups": "vpc_security_group_ids",
}


class Proxies(RDSResponse):
    def create_db_proxy(self) -> ActionResult:
        super().create_db_proxy()
        return self._write_proxy(self._proxy(), "creating")

    def describe_db_proxies(self) -> ActionResult:
        for proxy in self.backend.db_proxies.values():
            proxy.status = passing_state(proxy) or "available"
        return super().describe_db_proxies()

    def modify_db_proxy(self) -> ActionResult:
        return self._write_proxy(self._proxy(), "modifying")

    def delete_db_proxy(self) -> ActionResult:
        self._proxy()
        return super().delete_db_proxy()

    def _proxy(self) -> DBProxy:
        return self.backend.describe_db_proxies(self.params["DBProxyName"])[0]

    def _write_proxy(self, proxy: DBProxy, state: str) -> ActionResult:
        refuse_if(passing_state(proxy), "The proxy is not available", "InvalidDBProxyStateFault")
        for name, attribute in ATTRIBUTES.items():
            setattr(proxy, attribute, self.params.get(name, getattr(proxy, attribute)))
        if "Auth" in self.params:
            proxy.auth = [{**AUTH, **each.original_dict()} for each in self.params["Auth"]]
        begin(proxy, state)
        return ActionResult({"DBProxy": proxy})
