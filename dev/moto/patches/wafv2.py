"""WAF: an update replaces the whole and refuses empty values, and a web ACL keeps its data protection."""

import json
from typing import Any

from moto.core.common_types import TYPE_RESPONSE
from moto.wafv2.exceptions import WAFv2ClientError
from moto.wafv2.responses import WAFV2Response

# By the request's member: moto's attribute, and its value when an update omits the member.
RESETS = {
    "AssociationConfig": ("association_config", None),
    "CaptchaConfig": ("captcha_config", None),
    "ChallengeConfig": ("challenge_config", None),
    "CustomResponseBodies": ("custom_response_bodies", None),
    "Description": ("description", ""),
    "Rules": ("rules", []),
    "TokenDomains": ("token_domains", None),
}


class Handler(WAFV2Response):
    def update_ip_set(self) -> TYPE_RESPONSE:
        reply = super().update_ip_set()
        self._replace(self.wafv2_backend.ip_sets)
        return reply

    def update_rule_group(self) -> TYPE_RESPONSE:
        reply = super().update_rule_group()
        self._replace(self.wafv2_backend.rule_groups)
        return reply

    def update_web_acl(self) -> TYPE_RESPONSE:
        reply = super().update_web_acl()
        self._replace(self.wafv2_backend.wacls)
        return reply

    def get_web_acl(self) -> TYPE_RESPONSE:
        status, headers, text = super().get_web_acl()
        reply = json.loads(text)
        acl = self.wafv2_backend.wacls[reply["WebACL"]["ARN"]]
        reply["WebACL"]["DataProtectionConfig"] = getattr(acl, "data_protection", None)
        return status, headers, json.dumps(reply)

    def _replace(self, resources: dict[str, Any]) -> None:
        request = json.loads(self.body)
        if request.get("Description") == "" or request.get("CustomResponseBodies") == {}:
            raise WAFv2ClientError("ValidationException", "Member must have length greater than or equal to 1")
        resource = next(each for arn, each in list(resources.items()) if arn.endswith(request["Id"]))
        resource.data_protection = request.get("DataProtectionConfig")
        for member, (attribute, unset) in RESETS.items():
            if not request.get(member):
                setattr(resource, attribute, unset)
