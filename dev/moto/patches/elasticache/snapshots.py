"""Snapshots, and copies of them."""

from moto.core.responses import ActionResult

from .base import CLUSTER, GROUP, SNAPSHOT, Item, Resource, pick, refuse_if
from .nodes import Nodes


def show(snapshot: Resource) -> Item:
    return {**snapshot.item, "SnapshotStatus": snapshot.state()}


class Snapshots(Nodes):
    def create_snapshot(self) -> ActionResult:
        types = [each for each in (CLUSTER, GROUP) if each.key in self.params]
        refuse_if(len(types) != 1, "Give either a cluster or a replication group.")
        return ActionResult({"Snapshot": show(self._take_snapshot(self.params["SnapshotName"], self._idle(types[0])))})

    def copy_snapshot(self) -> ActionResult:
        item = {**self._idle(SNAPSHOT, self.params["SourceSnapshotName"]).item, **pick(self.params, "KmsKeyId")}
        return ActionResult({"Snapshot": show(self._add(SNAPSHOT, item, self.params["TargetSnapshotName"]))})

    def describe_snapshots(self) -> ActionResult:
        sources = pick(self.params, "CacheClusterId ReplicationGroupId")
        if not sources:
            return self._describe(SNAPSHOT, show)
        found = [each for each in list(self._all(SNAPSHOT).values()) if sources.items() <= each.item.items()]
        return ActionResult({"Snapshots": [show(each) for each in found]})

    def delete_snapshot(self) -> ActionResult:
        snapshot = self._idle(SNAPSHOT)
        snapshot.delete()
        return ActionResult({"Snapshot": show(snapshot)})
