"""The resources of one region, with their states, tags and events."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

from moto.core.responses import ActionResult
from moto.elasticache.exceptions import ElastiCacheException
from moto.elasticache.responses import ElastiCacheResponse

from ..clock import now
from ..common import begin, page, passing_state

Item = dict[str, Any]


class Type(NamedTuple):
    """`word` is the type's name in ARNs, and `noun` its name in the API. The last three are error codes."""

    word: str
    noun: str
    key: str
    absent: str
    exists: str
    busy: str = ""


def usual(word: str, noun: str, key: str, suffix: str = "") -> Type:
    return Type(word, noun, key, f"{noun}NotFound{suffix}", f"{noun}AlreadyExists", f"Invalid{noun}State")


CLUSTER = usual("cluster", "CacheCluster", "CacheClusterId")
GROUP = usual("replicationgroup", "ReplicationGroup", "ReplicationGroupId", "Fault")
PARAMETERS = usual("parametergroup", "CacheParameterGroup", "CacheParameterGroupName")
SNAPSHOT = usual("snapshot", "Snapshot", "SnapshotName", "Fault")._replace(exists="SnapshotAlreadyExistsFault")
SUBNETS = usual("subnetgroup", "CacheSubnetGroup", "CacheSubnetGroupName", "Fault")
USER = usual("user", "User", "UserId")
USER_GROUP = usual("usergroup", "UserGroup", "UserGroupId")
TYPES = {each.word: each for each in (CLUSTER, GROUP, PARAMETERS, SNAPSHOT, SUBNETS, USER, USER_GROUP)}
EVENT_SOURCES = {"replication-group": GROUP, "cache-parameter-group": PARAMETERS, "cache-subnet-group": SUBNETS}


@dataclass
class Resource:
    item: Item
    tags: dict[str, str] = field(default_factory=dict)
    created: datetime = field(default_factory=lambda: datetime.fromtimestamp(now(), UTC))
    deleted: bool = False

    def state(self, ready: str = "available") -> str:
        return passing_state(self) or ready

    def delete(self) -> None:
        self.deleted = True
        begin(self, "deleting")


def refuse_if(condition: object, message: str, code: str = "InvalidParameterCombination") -> None:
    if condition:
        raise ElastiCacheException(code, message)


def pick(values: Item, names: str) -> Item:
    return {name: values[name] for name in names.split() if name in values}


class Base(ElastiCacheResponse):
    def _all(self, type: Type) -> dict[str, Resource]:
        stored = vars(self.elasticache_backend).setdefault("patched", {}).setdefault(type.word, {})
        for name, each in list(stored.items()):
            if each.deleted and not passing_state(each):
                stored.pop(name, None)
        if type is USER and "default" not in stored:
            user = {"UserId": "default", "UserName": "default", "Engine": "redis", "AccessString": "on ~* +@all"}
            stored["default"] = Resource({**user, "ARN": self._arn(USER, "default"), "Authentication": {"Type": "no-password"}})
        return stored

    def _items(self, type: Type) -> list[Item]:
        return [each.item for each in list(self._all(type).values())]

    def _arn(self, type: Type, name: str) -> str:
        return f"arn:{self.partition}:elasticache:{self.region}:{self.current_account}:{type.word}:{name}"

    def _find(self, type: Type, name: str | None = None) -> Resource:
        name = (name or self.params[type.key]).lower()
        found = self._all(type).get(name)
        refuse_if(not found, f"{type.noun} {name} not found.", type.absent)
        return found

    def _idle(self, type: Type, name: str | None = None) -> Resource:
        found = self._find(type, name)
        refuse_if(passing_state(found), f"{type.noun} {found.item[type.key]} is {found.state()}.", type.busy)
        return found

    def _add(self, type: Type, item: Item, name: str | None = None, slow: bool = True) -> Resource:
        name = (name or self.params[type.key]).lower()
        refuse_if(name in self._all(type), f"{type.noun} {name} already exists.", type.exists)
        resource = Resource({**item, type.key: name, "ARN": self._arn(type, name)}, self._sent_tags())
        if slow:
            begin(resource, "creating")
        self._all(type)[name] = resource
        return resource

    def _describe(self, type: Type, show: Callable[[Resource], Item]) -> ActionResult:
        found = [self._find(type)] if type.key in self.params else list(self._all(type).values())
        bad_marker = ElastiCacheException("InvalidParameterValue", "Invalid marker")
        limit = self.params.get("MaxRecords", 100)
        items, marker = page(found, lambda each: each.item[type.key], self.params.get("Marker"), limit, bad_marker)
        return ActionResult({f"{type.noun}s": [show(each) for each in items], "Marker": marker})

    def _sent_tags(self) -> dict[str, str]:
        return {tag["Key"]: tag.get("Value", "") for tag in self.params.get("Tags") or []}

    def _tagged(self) -> Resource:
        *_, word, name = self.params["ResourceName"].split(":")
        refuse_if(word not in TYPES, "The ARN names no resource.", "InvalidARN")
        type = TYPES[word]
        found = self._find(type, name)
        if type in (CLUSTER, GROUP):
            code = GROUP.busy if type is GROUP else CLUSTER.absent
            refuse_if(passing_state(found), f"{name} is either not present or not available.", code)
        return found

    def list_tags_for_resource(self) -> ActionResult:
        return ActionResult({"TagList": [{"Key": key, "Value": value} for key, value in self._tagged().tags.items()]})

    def add_tags_to_resource(self) -> ActionResult:
        self._tagged().tags.update(self._sent_tags())
        return self.list_tags_for_resource()

    def remove_tags_from_resource(self) -> ActionResult:
        for key in self.params["TagKeys"]:
            self._tagged().tags.pop(key, None)
        return self.list_tags_for_resource()

    def describe_events(self) -> ActionResult:
        """A resource's only event is its creation."""
        type = EVENT_SOURCES.get(self.params.get("SourceType"))
        found = type and self._all(type).get(self.params.get("SourceIdentifier"))
        source = pick(self.params, "SourceIdentifier SourceType")
        return ActionResult({"Events": [{**source, "Message": "Created", "Date": found.created}] if found else []})
