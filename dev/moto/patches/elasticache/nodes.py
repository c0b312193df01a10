"""The settings that clusters and replication groups share, and their snapshots."""

from .base import CLUSTER, PARAMETERS, SNAPSHOT, SUBNETS, Base, Item, Resource, pick, refuse_if

FIXED = "AtRestEncryptionEnabled KmsKeyId NetworkType Port PreferredOutpostArn TransitEncryptionEnabled"
MODIFIABLE = """AutoMinorVersionUpgrade CacheNodeType CacheSecurityGroupNames IpDiscovery NotificationTopicArn
NotificationTopicStatus SecurityGroupIds SnapshotRetentionLimit SnapshotWindow"""
IN_SNAPSHOT = """AutoMinorVersionUpgrade CacheNodeType CacheParameterGroupName CacheSubnetGroupName Engine EngineVersion
KmsKeyId Port PreferredMaintenanceWindow SnapshotRetentionLimit SnapshotWindow"""
VERSIONS = {"memcached": "1.6.22", "redis": "7.1.0", "valkey": "8.0.1"}
DEFAULTS = {
    "AtRestEncryptionEnabled": False,
    "AutoMinorVersionUpgrade": True,
    "CacheSubnetGroupName": "default",
    "IpDiscovery": "ipv4",
    "LogDeliveryConfigurations": [],
    "NetworkType": "ipv4",
    "PreferredMaintenanceWindow": "sun:05:00-sun:06:00",
    "SnapshotRetentionLimit": 0,
    "SnapshotWindow": "03:00-04:00",
    "TransitEncryptionEnabled": False,
    "tokens": [],
}


def parts_of(version: str) -> list[int]:
    return [*map(int, version.replace("x", "2").split(".")), 0, 0][:3]


def tokens_after(tokens: list[str], params: Item) -> list[str]:
    token, strategy = params.get("AuthToken"), params.get("AuthTokenUpdateStrategy", "ROTATE")
    if strategy == "DELETE":
        return []
    if token and strategy == "SET":
        refuse_if(token not in tokens, "SET is allowed only after ROTATE.", "InvalidParameterValue")
        return [token]
    return [*tokens[-1:], token] if token else tokens


def logs_after(logs: list[Item], sent: list[Item]) -> list[Item]:
    by_type = {each["LogType"]: each for each in [*logs, *sent]}
    return [{**each, "Status": "active"} for each in by_type.values() if each.get("Enabled", True)]


class Nodes(Base):
    def _new_settings(self) -> Item:
        engine = self.params.get("Engine", "redis").lower()
        refuse_if(engine not in VERSIONS, f"Invalid engine {engine}.", "InvalidParameterValue")
        item = {**DEFAULTS, "Engine": engine, "Port": 11211 if engine == "memcached" else 6379, PARAMETERS.key: f"default.{engine}"}
        if "SnapshotName" in self.params:
            item.update(pick(self._idle(SNAPSHOT).item, "CacheNodeType"))
        if SUBNETS.key in self.params:
            item[SUBNETS.key] = self._find(SUBNETS).item[SUBNETS.key]
        item = self._modified({**item, **pick(self.params, FIXED)})
        refuse_if("CacheNodeType" not in item, "CacheNodeType is required.", "InvalidParameterValue")
        return {"EngineVersion": VERSIONS[engine], **item}

    def _modified(self, before: Item) -> Item:
        params = self.params
        item = {**before, **pick(params, MODIFIABLE)}
        item.update({name: value.lower() for name, value in pick(params, "Engine PreferredMaintenanceWindow CacheParameterGroupName").items()})
        if not item[PARAMETERS.key].startswith("default."):
            self._find(PARAMETERS, item[PARAMETERS.key])
        if "EngineVersion" in params:
            version = parts_of(params["EngineVersion"])
            refuse_if(version < parts_of(before.get("EngineVersion", "0")), "The engine cannot be downgraded.")
            item["EngineVersion"] = ".".join(map(str, version))
        refuse_if("AuthToken" in params and not item["TransitEncryptionEnabled"], "A token needs encryption in transit.")
        item["tokens"] = tokens_after(item["tokens"], params)
        item["LogDeliveryConfigurations"] = logs_after(item["LogDeliveryConfigurations"], params.get("LogDeliveryConfigurations") or [])
        return item

    def _endpoint(self, name: str, item: Item) -> Item:
        return {"Address": f"{name}.{self.region}.cache.amazonaws.com", "Port": item["Port"]}

    def _security(self, resource: Resource) -> Item:
        item = resource.item
        return {
            "AuthTokenEnabled": bool(item["tokens"]),
            "AuthTokenLastModifiedDate": resource.created if item["tokens"] else None,
            "TransitEncryptionMode": item.get("TransitEncryptionMode", "required") if item["TransitEncryptionEnabled"] else None,
        }

    def _take_snapshot(self, name: str, source: Resource) -> Resource:
        item = source.item
        refuse_if(item["Engine"] == "memcached", "Memcached has no snapshots.", "SnapshotFeatureNotSupportedFault")
        node = {"CacheNodeId": "0001", "CacheSize": "6 MB", "CacheNodeCreateTime": source.created, "SnapshotCreateTime": source.created}
        if CLUSTER.key in item:
            own = {**pick(item, "CacheClusterId NumCacheNodes"), "CacheClusterCreateTime": source.created, "PreferredAvailabilityZone": item["zones"]["0001"]}
            own["NodeSnapshots"] = [node]
        else:
            own = {**pick(item, "ReplicationGroupId AutomaticFailover"), "ReplicationGroupDescription": item["Description"], "NumNodeGroups": len(item["shards"])}
            own["NodeSnapshots"] = [{**node, "NodeGroupId": id, CLUSTER.key: shard["members"][0]} for id, shard in item["shards"].items()]
        common = {**pick(item, IN_SNAPSHOT), **pick(self.params, "KmsKeyId"), "SnapshotSource": "manual", "DataTiering": "disabled"}
        return self._add(SNAPSHOT, {**common, **own}, name)

    def _take_final_snapshot(self, source: Resource) -> None:
        if "FinalSnapshotIdentifier" in self.params:
            self._take_snapshot(self.params["FinalSnapshotIdentifier"], source)
