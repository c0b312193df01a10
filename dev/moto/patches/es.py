"""OpenSearch Service: changes that merge, what replies hide and add, passing states, and upgrades."""

import json
from typing import Any
from uuid import uuid4

from moto.core.exceptions import JsonRESTError
from moto.es.urls import url_paths
from moto.opensearch.models import OpenSearchDomain
from moto.opensearch.responses import OpenSearchServiceResponse

from .common import begin, passing_state

HIDDEN = ("MasterUserOptions", "MasterUserName", "MasterBackendRole", "TagList")
# By switch, the siblings that are refused and dropped while it is off.
SWITCHES = {
    "CustomEndpointEnabled": ("CustomEndpoint", "CustomEndpointCertificateArn"),
    "DedicatedMasterEnabled": ("DedicatedMasterCount", "DedicatedMasterType"),
    "WarmEnabled": ("WarmCount", "WarmType"),
    "ZoneAwarenessEnabled": ("ZoneAwarenessConfig",),
}
DEFAULTS = {
    "AdvancedOptions": {"rest.action.multi.allow_explicit_index": "true"},
    "AutoTuneOptions": {"DesiredState": "DISABLED"},
    "ServiceSoftwareOptions": {"CurrentVersion": "OpenSearch_2_19_R20250630", "UpdateAvailable": False},
    "SoftwareUpdateOptions": {"AutoSoftwareUpdateEnabled": False},
}


class Handler(OpenSearchServiceResponse):
    def create_domain(self) -> str:
        super().create_domain()
        request = json.loads(self.body)
        domain = self.opensearch_backend.describe_domain(request["DomainName"])
        domain.config = DEFAULTS
        write(domain, request, "Creating")
        return json.dumps({"DomainStatus": described(domain)})

    def describe_domain(self) -> str:
        return json.dumps({"DomainStatus": described(self._domain())})

    def describe_domain_config(self) -> str:
        return json.dumps({"DomainConfig": {"AutoTuneOptions": {"Options": self._domain().config["AutoTuneOptions"]}}})

    def update_domain_config(self) -> str:
        domain = self._domain()
        write(domain, json.loads(self.body), "Modifying")
        return json.dumps({"DomainConfig": {"ChangeProgressDetails": described(domain)["ChangeProgressDetails"]}})

    def upgrade_domain(self) -> str:
        request = json.loads(self.body)
        domain = self.opensearch_backend.describe_domain(request["DomainName"])
        write(domain, {"EngineVersion": request["TargetVersion"]}, "UpgradingEngineVersion")
        return json.dumps(request)

    def _domain(self) -> OpenSearchDomain:
        return self.opensearch_backend.describe_domain(self.path.split("/")[4])


def write(domain: OpenSearchDomain, request: dict[str, Any], state: str) -> None:
    if passing_state(domain):
        raise JsonRESTError("ValidationException", "A change/update is in progress. Please wait for it to complete.")
    domain.config, domain.change = merged(domain.config, request), str(uuid4())
    begin(domain, state)


def merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    unused = [name for switch, names in SWITCHES.items() if new.get(switch) is False for name in names]
    if any(name in new for name in unused):
        raise JsonRESTError("ValidationException", "A setting was given for a feature that is not enabled.")
    changed = {name: merged(old.get(name, {}), value) if isinstance(value, dict) else value for name, value in new.items()}
    return {name: value for name, value in {**old, **changed}.items() if name not in (*HIDDEN, *unused)}


def described(domain: OpenSearchDomain) -> dict[str, Any]:
    state = passing_state(domain)
    return {
        **merged(domain.to_dict(), domain.config),
        "AutoTuneOptions": {"State": domain.config["AutoTuneOptions"]["DesiredState"]},
        "ChangeProgressDetails": {"ChangeId": domain.change, "ConfigChangeStatus": "ApplyingChanges" if state else "Completed"},
        "DomainProcessingStatus": state or "Active",
        "Processing": state is not None,
    }


def apply() -> None:
    """The older Elasticsearch API shares these routes, and keeps its own."""
    routes = [route for route in url_paths if "/2021-01-01/" in route]
    url_paths.update(dict.fromkeys([*routes, "{0}/2021-01-01/opensearch/upgradeDomain"], Handler.dispatch))
