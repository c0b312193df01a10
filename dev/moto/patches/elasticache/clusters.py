"""Clusters, alone or as members of a replication group."""

from moto.core.responses import ActionResult

from ..common import begin
from .base import CLUSTER, GROUP, Item, Resource, pick, refuse_if
from .nodes import Nodes


def settings_of(group: Item) -> Item:
    """What a member has of its group."""
    return {name: value for name, value in group.items() if name not in ("ARN", "LogDeliveryConfigurations")}


class Clusters(Nodes):
    def _show_cluster(self, cluster: Resource) -> Item:
        item, name, state = cluster.item, cluster.item[CLUSTER.key], cluster.state()
        zones, topic = set(item["zones"].values()), item.get("NotificationTopicArn")
        node = {"CacheNodeStatus": state, "CacheNodeCreateTime": cluster.created, "ParameterGroupStatus": "in-sync"}
        nodes = [
            {**node, "CacheNodeId": id, "CustomerAvailabilityZone": zone, "Endpoint": self._endpoint(f"{name}.{id}", item)}
            for id, zone in item["zones"].items()
        ]
        return {
            **item,
            **self._security(cluster),
            "CacheClusterStatus": state,
            "CacheClusterCreateTime": None if state == "creating" else cluster.created,
            "CacheNodes": nodes if self.params.get("ShowCacheNodeInfo") else None,
            "CacheParameterGroup": {**pick(item, "CacheParameterGroupName"), "ParameterApplyStatus": "in-sync"},
            "CacheSecurityGroups": [{"CacheSecurityGroupName": each, "Status": "active"} for each in item.get("CacheSecurityGroupNames", [])],
            "ClientDownloadLandingPage": "https://console.aws.amazon.com/elasticache/home#client-download:",
            "ConfigurationEndpoint": self._endpoint(f"{name}.cfg", item) if item["Engine"] == "memcached" else None,
            "NotificationConfiguration": topic and {"TopicArn": topic, "TopicStatus": item.get("NotificationTopicStatus", "active")},
            "PreferredAvailabilityZone": zones.pop() if len(zones) == 1 else "Multiple",
            "ReplicationGroupLogDeliveryEnabled": False,
            "SecurityGroups": [{"SecurityGroupId": each, "Status": "active"} for each in item.get("SecurityGroupIds", [])],
        }

    def _add_member(self, group: Item, shard: Item, name: str, zone: str | None) -> Resource:
        own = {"NumCacheNodes": 1, "zones": {"0001": zone or f"{self.region}a"}, "LogDeliveryConfigurations": []}
        member = self._add(CLUSTER, {**settings_of(group), **own}, name)
        shard["members"].append(member.item[CLUSTER.key])
        return member

    def create_cache_cluster(self) -> ActionResult:
        zone = self.params.get("PreferredAvailabilityZone", f"{self.region}a")
        if GROUP.key in self.params:
            group = self._idle(GROUP).item
            cluster = self._add_member(group, next(iter(group["shards"].values())), self.params[CLUSTER.key], zone)
        else:
            item, count = self._new_settings(), self.params.get("NumCacheNodes", 1)
            refuse_if(count > 1 and item["Engine"] != "memcached", "Only Memcached has several nodes.", "InvalidParameterValue")
            zones = self.params.get("PreferredAvailabilityZones") or [zone] * count
            refuse_if(len(zones) != count, "Give one zone for each node.")
            cluster = self._add(CLUSTER, {**item, "NumCacheNodes": count, "zones": {f"{n + 1:04}": each for n, each in enumerate(zones)}})
        return ActionResult({CLUSTER.noun: self._show_cluster(cluster)})

    def describe_cache_clusters(self) -> ActionResult:
        return self._describe(CLUSTER, self._show_cluster)

    def _resized(self, zones: dict[str, str]) -> Item:
        count, removed = self.params.get("NumCacheNodes", len(zones)), self.params.get("CacheNodeIdsToRemove", [])
        kept = {id: zone for id, zone in zones.items() if id not in removed}
        refuse_if(len(kept) != min(count, len(zones)), "CacheNodeIdsToRemove must name each node to remove.")
        added = self.params.get("NewAvailabilityZones") or [zones[min(zones)]] * (count - len(kept))
        refuse_if(len(kept) + len(added) != count, "Give one zone for each new node.")
        return {"NumCacheNodes": count, "zones": {**kept, **{f"{int(max(zones)) + n + 1:04}": each for n, each in enumerate(added)}}}

    def modify_cache_cluster(self) -> ActionResult:
        cluster = self._idle(CLUSTER)
        cluster.item = {**self._modified(cluster.item), **self._resized(cluster.item["zones"])}
        begin(cluster, "modifying")
        return ActionResult({CLUSTER.noun: self._show_cluster(cluster)})

    def delete_cache_cluster(self) -> ActionResult:
        cluster = self._idle(CLUSTER)
        name, group = cluster.item[CLUSTER.key], cluster.item.get(GROUP.key)
        shards = [each["members"] for each in self._find(GROUP, group).item["shards"].values()] if group else []
        refuse_if(any(members[0] == name for members in shards), f"{name} is the primary of its group.", CLUSTER.busy)
        self._take_final_snapshot(cluster)
        for members in shards:
            members[:] = [each for each in members if each != name]
        cluster.delete()
        return ActionResult({CLUSTER.noun: self._show_cluster(cluster)})
