"""Replication groups. A shard lists its member clusters, the primary first."""

from itertools import count

from moto.core.responses import ActionResult

from ..common import begin, passing_state
from .base import CLUSTER, GROUP, USER_GROUP, Item, Resource, pick, refuse_if
from .clusters import Clusters, settings_of

SLOTS = 16384


def switch(is_on: object) -> str:
    return "enabled" if is_on else "disabled"


def check_failover(group: Item, replicas: int) -> None:
    has_failover = group["AutomaticFailover"] == "enabled"
    refuse_if(group["MultiAZ"] == "enabled" and not has_failover, "Multi-AZ needs automatic failover.")
    refuse_if(has_failover and not group["ClusterEnabled"] and replicas == 0, "Automatic failover needs a replica.")


class ReplicationGroups(Clusters):
    def _show_shard(self, group: Resource, id: str, index: int) -> Item:
        item, shard = group.item, group.item["shards"][id]
        members = [
            {CLUSTER.key: name, "CacheNodeId": "0001", "PreferredAvailabilityZone": self._find(CLUSTER, name).item["zones"]["0001"]}
            for name in shard["members"]
        ]
        shown = {"NodeGroupId": id, "Status": group.state(), "NodeGroupMembers": members}
        if item["ClusterEnabled"]:
            first, after = (SLOTS * each // len(item["shards"]) for each in (index, index + 1))
            return {**shown, "Slots": shard.get("Slots") or f"{first}-{after - 1}"}
        for each in members:
            each.update(CurrentRole="primary" if each is members[0] else "replica", ReadEndpoint=self._endpoint(each[CLUSTER.key], item))
        name = item[GROUP.key]
        return {**shown, "PrimaryEndpoint": self._endpoint(f"master.{name}", item), "ReaderEndpoint": self._endpoint(f"replica.{name}", item)}

    def _show_group(self, group: Resource) -> Item:
        item = group.item
        shards = {} if group.deleted else item["shards"]
        encryption = "sse-kms" if "KmsKeyId" in item else "sse-elasticache" if item["AtRestEncryptionEnabled"] else "none"
        return {
            **item,
            **self._security(group),
            "ConfigurationEndpoint": self._endpoint(f"clustercfg.{item[GROUP.key]}", item) if item["ClusterEnabled"] else None,
            "EffectiveDurability": item.get("Durability", "default").replace("default", "disabled"),
            "MemberClusters": sorted(name for shard in shards.values() for name in shard["members"]),
            "NodeGroups": [self._show_shard(group, id, index) for index, id in enumerate(shards)],
            "ReplicationGroupCreateTime": group.created,
            "Status": group.state(),
            "StorageEncryptionType": encryption,
        }

    def _changed(self, group: Resource, state: str = "modifying") -> ActionResult:
        for shard in group.item["shards"].values():
            for name in shard["members"]:
                self._find(CLUSTER, name).item.update(settings_of(group.item))
        begin(group, state)
        return ActionResult({GROUP.noun: self._show_group(group)})

    def _set_replicas(self, group: Item, id: str, replicas: int, zones: list[str]) -> None:
        shard = group["shards"].setdefault(id, {"members": []})
        prefix = f"{group[GROUP.key]}-{id}" if group["ClusterEnabled"] else group[GROUP.key]
        names = (name for n in count(1) if (name := f"{prefix}-{n:03}") not in self._all(CLUSTER))
        for index in range(len(shard["members"]), replicas + 1):
            self._add_member(group, shard, next(names), zones[index] if index < len(zones) else None)
        while len(shard["members"]) > replicas + 1:
            del self._all(CLUSTER)[shard["members"].pop()]

    def _own_settings(self, before: Item) -> Item:
        params = self.params
        added = [self._find(USER_GROUP, each).item[USER_GROUP.key] for each in params.get("UserGroupIds") or params.get("UserGroupIdsToAdd", [])]
        item = {**before, **pick(params, "Durability SnapshottingClusterId TransitEncryptionEnabled TransitEncryptionMode")}
        item["Description"] = params.get("ReplicationGroupDescription", item.get("Description"))
        item["UserGroupIds"] = [each for each in item.get("UserGroupIds", []) if each not in params.get("UserGroupIdsToRemove", [])] + added
        for name in ("AutomaticFailover", "MultiAZ"):
            item[name] = switch(params.get(f"{name}Enabled", item.get(name) == "enabled"))
        refuse_if(item["UserGroupIds"] and item["tokens"], "A group has either a token or a user group.")
        refuse_if(item["UserGroupIds"] and not item["TransitEncryptionEnabled"], "User groups need encryption in transit.")
        return item

    def create_replication_group(self) -> ActionResult:
        params, primary = self.params, self.params.get("PrimaryClusterId", "").lower()
        layout = params.get("NodeGroupConfiguration") or [{}] * params.get("NumNodeGroups", 1)
        is_sharded = len(layout) > 1 or params.get("CacheParameterGroupName", "").endswith(".cluster.on")
        source = self._idle(CLUSTER, primary).item if primary else self._new_settings()
        settings = {name: value for name, value in source.items() if name not in (CLUSTER.key, "zones")}
        own = {"ClusterEnabled": is_sharded, "AutomaticFailover": switch(is_sharded), "DataTiering": switch(params.get("DataTieringEnabled"))}
        item = self._own_settings({**settings, **own, "shards": {"0001": {"members": [primary]}} if primary else {}})
        usual = params.get("ReplicasPerNodeGroup", params.get("NumCacheClusters", 1) - 1)
        check_failover(item, layout[0].get("ReplicaCount", usual))
        group = self._add(GROUP, item)
        for index, shard in enumerate(layout):
            id = shard.get("NodeGroupId", f"{index + 1:04}")
            zones = params.get("PreferredCacheClusterAZs") or [shard.get("PrimaryAvailabilityZone"), *shard.get("ReplicaAvailabilityZones", [])]
            self._set_replicas(group.item, id, shard.get("ReplicaCount", usual), zones)
            group.item["shards"][id].update(pick(shard, "Slots"))
        if item["SnapshotRetentionLimit"] and not is_sharded:
            group.item["SnapshottingClusterId"] = group.item["shards"][id]["members"][-1]
        return self._changed(group, "creating")

    def describe_replication_groups(self) -> ActionResult:
        return self._describe(GROUP, self._show_group)

    def modify_replication_group(self) -> ActionResult:
        group = self._idle(GROUP)
        before, item = group.item, self._own_settings(self._modified(group.item))
        members = next(iter(item["shards"].values()))["members"]
        check_failover(item, len(members) - 1)
        if item["TransitEncryptionEnabled"] != before["TransitEncryptionEnabled"]:
            refuse_if(item.get("TransitEncryptionMode") != "preferred", "Encryption changes only in the mode preferred.")
        lacks_source = item["SnapshotRetentionLimit"] and not item["ClusterEnabled"] and "SnapshottingClusterId" not in item
        refuse_if(lacks_source, "Backups need a snapshotting cluster.")
        if primary := self.params.get("PrimaryClusterId"):
            refuse_if(before["AutomaticFailover"] == "enabled", "Automatic failover chooses the primary.")
            refuse_if(primary not in members, f"{primary} is no member of the group.", "InvalidParameterValue")
            members.sort(key=lambda each: each != primary)
        group.item = item
        return self._changed(group)

    def _change_replicas(self, sign: int) -> ActionResult:
        group = self._idle(GROUP)
        shards = group.item["shards"]
        changes = self.params.get("ReplicaConfiguration") or [{"NodeGroupId": id, **pick(self.params, "NewReplicaCount")} for id in shards]
        for each in changes:
            difference = each["NewReplicaCount"] + 1 - len(shards[each["NodeGroupId"]]["members"])
            refuse_if(difference * sign <= 0, "The count does not change in that direction.", "NoOperationFault")
            check_failover(group.item, each["NewReplicaCount"])
        for each in changes:
            self._set_replicas(group.item, each["NodeGroupId"], each["NewReplicaCount"], each.get("PreferredAvailabilityZones", []))
        return self._changed(group)

    def increase_replica_count(self) -> ActionResult:
        return self._change_replicas(1)

    def decrease_replica_count(self) -> ActionResult:
        return self._change_replicas(-1)

    def modify_replication_group_shard_configuration(self) -> ActionResult:
        group = self._idle(GROUP)
        shards, wanted = group.item["shards"], self.params["NodeGroupCount"]
        refuse_if(not group.item["ClusterEnabled"], "Only a group in cluster mode has shards.")
        kept = self.params.get("NodeGroupsToRetain") or [id for id in shards if id not in self.params.get("NodeGroupsToRemove", [])]
        refuse_if(len(kept) != min(wanted, len(shards)), "Name the shards to remove or to retain.")
        for id in set(shards) - set(kept):
            self._set_replicas(group.item, id, -1, [])
            del shards[id]
        placements = self.params.get("ReshardingConfiguration", [])[len(shards) :]
        for placement in placements or [{}] * (wanted - len(shards)):
            id = placement.get("NodeGroupId", f"{int(max(shards)) + 1:04}")
            self._set_replicas(group.item, id, len(shards[kept[0]]["members"]) - 1, placement.get("PreferredAvailabilityZones", []))
        for shard in shards.values():
            shard.pop("Slots", None)
        return self._changed(group)

    def list_allowed_node_type_modifications(self) -> ActionResult:
        refuse_if(passing_state(self._find(GROUP)), "The group is not available.")
        return ActionResult({"ScaleUpModifications": ["cache.r7g.16xlarge"], "ScaleDownModifications": ["cache.t4g.micro"]})

    def delete_replication_group(self) -> ActionResult:
        group = self._idle(GROUP)
        self._take_final_snapshot(group)
        group.delete()
        for shard in group.item["shards"].values():
            for name in shard["members"]:
                self._find(CLUSTER, name).delete()
        return ActionResult({GROUP.noun: self._show_group(group)})
