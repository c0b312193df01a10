"""EFS: updates, backup policies, protection, replication, idempotency tokens, and a size that keeps its time."""

import json
from typing import Any

from moto.efs import urls
from moto.efs.exceptions import BadRequest, EFSError, FileSystemInUse
from moto.efs.models import FileSystem
from moto.efs.responses import EFSResponse

from .common import without_none

Reply = tuple[str, dict[str, Any]]


def apply() -> None:
    added = [f"/2015-02-01/file-systems/<file_system_id>/{each}" for each in ("protection", "replication-configuration")]
    urls.url_paths.update(dict.fromkeys([*urls.url_paths, *added], Handler.dispatch))
    FileSystem.size_in_bytes = property(size_of)


def size_of(system: FileSystem) -> dict[str, float]:
    classes = dict.fromkeys(("ValueInIA", "ValueInArchive"), 0)
    return {"Value": 6144, "ValueInStandard": 6144, "Timestamp": system.creation_time, **classes}


def reply(body: dict[str, Any]) -> Reply:
    return json.dumps(body), {"Content-Type": "application/json"}


class Handler(EFSResponse):
    def create_file_system(self) -> Reply:
        body, headers = super().create_file_system()
        system = self.efs_backend.file_systems_by_id[json.loads(body)["FileSystemId"]]
        system.file_system_protection = {"ReplicationOverwriteProtection": "ENABLED"}
        return body, headers

    def update_file_system(self) -> Reply:
        system = self._system()
        mode = self._get_param("ThroughputMode") or system.throughput_mode
        amount = self._get_param("ProvisionedThroughputInMibps")
        if (mode == "provisioned") != (amount is not None):
            raise BadRequest("A provisioned throughput goes with the mode provisioned, and with no other.")
        system.throughput_mode, system.provisioned_throughput_in_mibps = mode, amount
        return reply(system.info_json())

    def update_file_system_protection(self) -> Reply:
        protection = {"ReplicationOverwriteProtection": self._get_param("ReplicationOverwriteProtection")}
        self._system().file_system_protection = protection
        return reply(protection)

    def put_backup_policy(self) -> Reply:
        self._system()._backup = self._get_param("BackupPolicy")["Status"] == "ENABLED"
        return reply({"BackupPolicy": self._get_param("BackupPolicy")})

    def delete_file_system_policy(self) -> Reply:
        self._system().file_system_policy = None
        return reply({})

    def delete_file_system(self) -> Reply:
        if getattr(self._system(), "_destination", None):
            raise FileSystemInUse("The file system is part of a replication configuration.")
        return super().delete_file_system()

    def create_replication_configuration(self) -> Reply:
        """Makes no file system at the destination."""
        system, (sent,) = self._system("SourceFileSystemId"), self._get_param("Destinations")
        if getattr(system, "_destination", None):
            raise EFSError("ReplicationAlreadyExists", "The file system is already replicated.")
        made = {"FileSystemId": "fs-0123456789abcdef0", "Region": self.region, "OwnerId": self.current_account}
        shown = without_none({name: sent.get(name) for name in ("FileSystemId", "Region", "RoleArn")})
        system._destination = {**made, **shown, "Status": "ENABLED", "LastReplicatedTimestamp": system.creation_time}
        return reply(self._replication(system))

    def describe_replication_configurations(self) -> Reply:
        return reply({"Replications": [self._replication(self._system())]})

    def delete_replication_configuration(self) -> Reply:
        system = self._system("SourceFileSystemId")
        self._replication(system)
        system._destination = None
        return reply({})

    def create_access_point(self) -> Reply:
        if any(each.client_token == self._get_param("ClientToken") for each in self.efs_backend.access_points.values()):
            raise EFSError("AccessPointAlreadyExists", "An access point already exists with this token.")
        return super().create_access_point()

    def _system(self, member: str = "FileSystemId") -> FileSystem:
        return self.efs_backend.describe_file_systems(file_system_id=self._get_param(member))[1][0]

    def _replication(self, system: FileSystem) -> dict[str, Any]:
        if not getattr(system, "_destination", None):
            raise EFSError("ReplicationNotFound", "No replications found.")
        return {"SourceFileSystemId": system.file_system_id, "Destinations": [system._destination]}
