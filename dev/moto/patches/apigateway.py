"""
API Gateway's HTTP and WebSocket APIs, which moto serves under this name: one store answers for nine resources. Moto
lacks deployments, several lists and most updates, and drops members. REST APIs are left as they are.
"""

import json
import re
from collections import defaultdict
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any
from urllib.parse import unquote

import yaml
from moto.apigateway.urls import url_paths
from moto.apigatewayv2.responses import ApiGatewayV2Response
from moto.core.exceptions import JsonRESTError

from .clock import monotonic
from .common import SLOW_SECONDS, page

Item = dict[str, Any]

# For each collection: the member that is an item's id, and the member that no two siblings share.
KEYS = {
    "apis": ("apiId", None),
    "apimappings": ("apiMappingId", "apiMappingKey"),
    "authorizers": ("authorizerId", "name"),
    "deployments": ("deploymentId", None),
    "domainnames": ("domainName", "domainName"),
    "integrations": ("integrationId", None),
    "routes": ("routeId", "routeKey"),
    "stages": ("stageName", "stageName"),
    "vpclinks": ("vpcLinkId", None),
}
DEFAULTS: dict[str, Item] = {
    "apis": {
        "apiKeySelectionExpression": "$request.header.x-api-key",
        "disableExecuteApiEndpoint": False,
        "routeSelectionExpression": "$request.method $request.path",
    },
    "apimappings": {"apiMappingKey": ""},
    "deployments": {"autoDeployed": False, "deploymentStatus": "DEPLOYED"},
    "domainnames": {"apiMappingSelectionExpression": "$request.basepath"},
    "integrations": {"connectionType": "INTERNET", "payloadFormatVersion": "1.0", "timeoutInMillis": 30000},
    "routes": {"apiKeyRequired": False, "authorizationType": "NONE"},
    "stages": {"autoDeploy": False, "defaultRouteSettings": {"detailedMetricsEnabled": False}},
    "vpclinks": {"securityGroupIds": [], "vpcLinkVersion": "V2"},
}
# An update merges these into the live value, and an empty entry removes its key.
MERGED = {"defaultRouteSettings", "requestParameters", "responseParameters", "routeSettings", "stageVariables"}
# The settings that have a DELETE of their own, by their segment of the path.
SETTINGS = {
    "accesslogsettings": "accessLogSettings",
    "cors": "corsConfiguration",
    "requestparameters": "requestParameters",
    "routesettings": "routeSettings",
}
NOT_SHOWN = {"apis": {"credentialsArn", "routeKey", "target"}, "deployments": {"stageName"}}
PAGE_SIZE = 25

# By account and region, and then by path.
stores: dict[tuple[str, str], dict[tuple[str, ...], Item]] = defaultdict(dict)


def refusal(status: int, message: str) -> JsonRESTError:
    error = JsonRESTError({400: "BadRequest", 404: "NotFound", 409: "Conflict"}[status] + "Exception", message)
    error.code = status
    return error


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


class Handler(ApiGatewayV2Response):
    def call_action(self) -> tuple[int, dict[str, str], str]:
        self.store = stores[self.current_account, self.region]
        path = tuple(unquote(segment) for segment in self.raw_path.strip("/").split("/")[1:])
        try:
            return 200, {"content-type": "application/json"}, json.dumps(self._answer(path, json.loads(self.body or "{}")))
        except JsonRESTError as error:
            return error.code, {"x-amzn-errortype": error.error_type}, json.dumps({"message": error.message})

    def _answer(self, path: tuple[str, ...], sent: Item) -> Item:
        if path[0] == "tags":
            return self._tags("/".join(path[1:]), sent)
        setting = next((index for index in range(2, len(path), 2) if path[index] in SETTINGS), None)
        if setting:
            item, member, key = self._item(path[:setting]), SETTINGS[path[setting]], "/".join(path[setting + 1 :])
            (item.get(member, {}) if key else item).pop(key or member, None)
            return {}
        if len(path) % 2:
            if len(path) > 1:
                self._item(path[:-1])
            if self.method == "GET":
                return self._list(path)
            if self.method == "PUT":
                return self._reimport(self._create(path, {"protocolType": "HTTP"}), sent)
            return self._shown(self._create(path, sent))
        self._item(path)
        if self.method == "DELETE":
            return self._delete(path)
        if self.method == "PUT":
            return self._reimport(path, sent)
        if self.method == "PATCH":
            self._write(path, sent)
        return self._shown(path)

    def _item(self, path: tuple[str, ...]) -> Item:
        if path not in self.store:
            raise refusal(404, f"Invalid identifier specified {path[-1]}")
        return self.store[path]

    def _children(self, *collection: str) -> list[tuple[str, ...]]:
        return [path for path in self.store if path[:-1] == collection]

    def _shown(self, path: tuple[str, ...]) -> Item:
        item = {name: value for name, value in self.store[path].items() if name not in NOT_SHOWN.get(path[-2], ())}
        if path[-2] == "vpclinks":
            state = "PENDING" if monotonic() < item.pop("readyAt") else "AVAILABLE"
            item.update(vpcLinkStatus=state, vpcLinkStatusMessage=f"VPC link is {state.lower()}")
        return item

    def _list(self, collection: tuple[str, ...]) -> Item:
        marker, bad_marker = self.querystring.get("nextToken", [None])[0], refusal(400, "Invalid NextToken")
        paths, token = page(self._children(*collection), lambda path: path[-1], marker, PAGE_SIZE, bad_marker)
        return {"items": [self._shown(path) for path in paths], "nextToken": token}

    def _create(self, collection: tuple[str, ...], sent: Item) -> tuple[str, ...]:
        kind = collection[-1]
        name = sent.get(KEYS[kind][0]) or token_hex(5)
        path = (*collection, name)
        if path in self.store:
            raise refusal(409, f"{name} already exists")
        item = {**DEFAULTS.get(kind, {}), KEYS[kind][0]: name, "createdDate": now()}
        if kind == "apis":
            scheme = "wss" if sent.get("protocolType") == "WEBSOCKET" else "https"
            item["apiEndpoint"] = f"{scheme}://{name}.execute-api.{self.region}.amazonaws.com"
        if kind == "vpclinks":
            item["readyAt"] = monotonic() + SLOW_SECONDS
        if kind == "deployments" and sent.get("stageName"):
            self._item((*collection[:2], "stages", sent["stageName"]))["deploymentId"] = name
        self._write(path, sent, item)
        return path

    def _write(self, path: tuple[str, ...], sent: Item, new: Item | None = None) -> None:
        item = dict(new or self.store[path])
        for name, value in sent.items():
            merged = {**item.get(name, {}), **value} if name in MERGED else None
            item[name] = value if merged is None else {key: each for key, each in merged.items() if each not in ("", {})}
        item = {name: value for name, value in item.items() if value != "" or name == "apiMappingKey"}
        self._check(path, item, {} if new else sent)
        self.store[path] = respelt(path[-2], item)

    def _check(self, path: tuple[str, ...], item: Item, update: Item) -> None:
        unique = KEYS[path[-2]][1]
        siblings = [self.store[each] for each in self._children(*path[:-1]) if each != path]
        if unique and any(each[unique] == item[unique] for each in siblings):
            raise refusal(409, f"{item[unique]} already exists")
        if path[-2] == "routes" and not re.fullmatch(r"integrations/\w+", item.get("target", "integrations/none")):
            raise refusal(400, "Unexpected or malformed target in route. Correct format should be integrations/<integration_id>")
        if path[-2] == "apimappings" and ("apis", item["apiId"], "stages", item["stage"]) not in self.store:
            raise refusal(400, "Invalid stage identifier specified")
        if path[-2] == "stages":
            if item["autoDeploy"] and "deploymentId" in update:
                raise refusal(400, "Deployment ID cannot be set on this stage because AutoDeploy is enabled")
            settings = [item["defaultRouteSettings"], *item.get("routeSettings", {}).values()]
            if self.store[path[:2]]["protocolType"] == "HTTP" and any("loggingLevel" in each for each in settings):
                raise refusal(400, "Execution logs are not supported on protocolType HTTP")

    def _reimport(self, path: tuple[str, ...], sent: Item) -> Item:
        """Takes the worse case that the reference leaves open: only the API's identity outlasts an import."""
        info = yaml.safe_load(sent["body"])["info"]
        kept = {name: self.store[path][name] for name in ("apiId", "apiEndpoint", "createdDate", "protocolType")}
        self._write(path, {"name": info["title"], "version": info.get("version", "")}, {**DEFAULTS["apis"], **kept})
        return self._shown(path)

    def _delete(self, path: tuple[str, ...]) -> Item:
        stages = [self.store[each] for each in self._children(*path[:2], "stages")]
        if path[-2] == "deployments" and any(each.get("deploymentId") == path[-1] for each in stages):
            raise refusal(400, "Active stages pointing to this deployment must be moved or deleted")
        for each in [each for each in self.store if each[: len(path)] == path]:
            del self.store[each]
        return {}

    def _tags(self, arn: str, sent: Item) -> Item:
        item = self._item(tuple(arn.partition("::/")[2].split("/")))
        tags = {**item.get("tags", {}), **sent.get("tags", {})}
        item["tags"] = {key: value for key, value in tags.items() if key not in self.querystring.get("tagKeys", [])}
        return {"tags": item["tags"]}


def respelt(kind: str, item: Item) -> Item:
    """Adds and changes what AWS does in a resource that has just been written."""
    cors = item.get("corsConfiguration", {})
    cors.update({name: [each.lower() for each in cors[name]] for name in ("allowHeaders", "exposeHeaders") if name in cors})
    if kind == "stages":
        item["lastUpdatedDate"] = now()
    if kind == "domainnames":
        added = {"domainNameStatus": "AVAILABLE", "endpointType": "REGIONAL", "ipAddressType": "ipv4", "securityPolicy": "TLS_1_2"}
        item["domainNameConfigurations"] = [{**added, **each} for each in item.get("domainNameConfigurations", [])]
        if not item.get("mutualTlsAuthentication", {}).get("truststoreUri"):
            item.pop("mutualTlsAuthentication", None)
    return item


def apply() -> None:
    for route in [each for each in url_paths if each.startswith("{0}/v2/")]:
        del url_paths[route]
    url_paths["{0}/v2/(?P<path>.+)$"] = Handler.dispatch
