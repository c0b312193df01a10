"""CloudFront: a distribution's whole configuration, ETags, deployments, and the refusals of updates and deletes."""

from typing import Any, TypeVar

import xmltodict
from moto.cloudfront import urls
from moto.cloudfront.exceptions import CloudFrontException, InvalidIfMatchVersion, NoSuchDistribution
from moto.cloudfront.models import random_id
from moto.cloudfront.responses import XMLNS, CloudFrontResponse
from moto.core.responses import TYPE_RESPONSE

from .common import as_list, begin, passing_state

Versioned = TypeVar("Versioned")

# What an update demands of each origin and cache behavior, though a create does not.
DEMANDED = {
    "Origin": ("OriginPath", "CustomHeaders"),
    "CacheBehavior": ("AllowedMethods", "Compress", "FieldLevelEncryptionId", "LambdaFunctionAssociations"),
}


class Distribution:
    def __init__(self, account: str, config: dict[str, Any]) -> None:
        self.id = random_id()
        self.arn = f"arn:aws:cloudfront::{account}:distribution/{self.id}"
        self.deploy(config)

    def deploy(self, config: dict[str, Any]) -> None:
        check(config, {})
        self.config, self.etag = config, random_id()
        begin(self, "InProgress")

    def summary(self) -> dict[str, Any]:
        return {
            "Id": self.id,
            "ARN": self.arn,
            "Status": passing_state(self) or "Deployed",
            "LastModifiedTime": "2021-11-27T10:34:26Z",
            "DomainName": f"{self.id.lower()}.cloudfront.net",
        }

    def reply(self) -> TYPE_RESPONSE:
        shown = {**self.summary(), "InProgressInvalidationBatches": 0, "DistributionConfig": self.config}
        return 200, {"ETag": self.etag}, xmltodict.unparse({"Distribution": {"@xmlns": XMLNS, **shown}})


class Handler(CloudFrontResponse):
    def create_distribution(self) -> TYPE_RESPONSE:
        body = self._get_xml_body()
        request = body.get("DistributionConfigWithTags", body)
        config = request["DistributionConfig"]
        if any(each.config["CallerReference"] == config["CallerReference"] for each in self._all().values()):
            raise CloudFrontException("DistributionAlreadyExists", "The caller reference is in use.")
        distribution = Distribution(self.current_account, config)
        self._all()[distribution.id] = distribution
        self.backend.tag_resource(distribution.arn, items_of(request.get("Tags")))
        return distribution.reply()

    def get_distribution(self) -> TYPE_RESPONSE:
        return self._distribution().reply()

    def list_distributions(self) -> TYPE_RESPONSE:
        summaries = [each.summary() for each in list(self._all().values())]
        page = {"IsTruncated": "false", "Quantity": len(summaries), "Items": {"DistributionSummary": summaries}}
        return 200, {}, xmltodict.unparse({"DistributionList": page})

    def update_distribution(self) -> TYPE_RESPONSE:
        distribution, config = self._current(self._distribution()), self._get_xml_body()["DistributionConfig"]
        if config["CallerReference"] != distribution.config["CallerReference"]:
            raise CloudFrontException("IllegalUpdate", "The caller reference cannot change.")
        # What a create omitted is not filled in here, so an update that disables may lack it too.
        if config["Enabled"] == "true":
            check(config, DEMANDED)
        distribution.deploy(config)
        return distribution.reply()

    def delete_distribution(self) -> TYPE_RESPONSE:
        distribution = self._current(self._distribution())
        if distribution.config["Enabled"] == "true" or passing_state(distribution):
            raise CloudFrontException("DistributionNotDisabled", "The distribution has not been disabled.")
        del self._all()[distribution.id]
        return 204, {"status": 204}, ""

    def create_origin_access_control(self) -> TYPE_RESPONSE:
        status, headers, body = super().create_origin_access_control()
        control = xmltodict.parse(body)["OriginAccessControl"]["Id"]
        location = f"https://cloudfront.amazonaws.com/2020-05-31/origin-access-control/{control}"
        return status, {**headers, "Location": location}, body

    def update_origin_access_control(self) -> TYPE_RESPONSE:
        control = self._current(self.backend.get_origin_access_control(self.path.split("/")[3]))
        control.etag = random_id()
        reply = super().update_origin_access_control()
        control.description = control.description or ""
        return reply

    def delete_origin_access_control(self) -> TYPE_RESPONSE:
        self._current(self.backend.get_origin_access_control(self.path.split("/")[3]))
        return super().delete_origin_access_control()

    def _all(self) -> dict[str, Distribution]:
        return self.backend.distributions

    def _distribution(self) -> Distribution:
        distribution = self._all().get(self.path.split("/")[3])
        if distribution is None:
            raise NoSuchDistribution
        return distribution

    def _current(self, resource: Versioned) -> Versioned:
        if self.headers.get("If-Match") != resource.etag:
            raise InvalidIfMatchVersion
        return resource


def items_of(wrapper: dict[str, Any] | None) -> list[Any]:
    return [item for items in ((wrapper or {}).get("Items") or {}).values() for item in as_list(items)]


def check(value: object, demanded: dict[str, tuple[str, ...]], name: str = "") -> None:
    if not isinstance(value, dict):
        return
    if ("Quantity" in value or "Items" in value) and value.get("Quantity") != str(len(items_of(value))):
        raise CloudFrontException("InconsistentQuantities", f"The quantity of {name} differs from its items.")
    for missing in (member for member in demanded.get(name, ()) if member not in value):
        raise CloudFrontException("IllegalUpdate", f"The '{missing}' field is missing.")
    for key, members in value.items():
        for member in as_list(members):
            check(member, demanded, key)


def apply() -> None:
    """The route for tags has a dispatcher of its own."""
    urls.url_paths.update({path: Handler.dispatch for path in urls.url_paths if "tagging" not in path})
