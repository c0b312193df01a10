"""DB clusters: the settings that moto drops, queued changes, slow states, the Data API's switch, and refusals."""

from moto.core.responses import ActionResult
from moto.rds import models
from moto.rds.responses import RDSResponse

from ..common import begin
from .base import apply_soon, check_final_snapshot, check_settings, refuse_if, shown_state, starting_values

# Moto's attribute for each parameter that it drops, or keeps under a name that no reply shows.
ATTRIBUTES = {
    "DatabaseInsightsMode": "database_insights_mode",
    "DBSystemId": "db_system_id",
    "EnableGlobalWriteForwarding": "_global_write_forwarding_requested",
    "EnableIAMDatabaseAuthentication": "iam_auth",
    "EnablePerformanceInsights": "performance_insights_enabled",
    "MonitoringInterval": "monitoring_interval",
    "MonitoringRoleArn": "monitoring_role_arn",
    "PerformanceInsightsKMSKeyId": "performance_insights_kms_key_id",
    "PerformanceInsightsRetentionPeriod": "performance_insights_retention_period",
}
# These wait for the maintenance window, unless they are applied immediately.
QUEUED = ("AllocatedStorage", "BackupRetentionPeriod", "EngineVersion", "Iops", "StorageType")


class DBCluster(models.DBCluster):
    """Moto's serializer goes by the name of the class."""

    http_endpoint_enabled = False
    queue = None

    @property
    def pending_modified_values(self):
        return starting_values(self) or self.queue

    @property
    def status(self):
        return shown_state(self) or self._status

    @status.setter
    def status(self, value):
        self._status = value

    @property
    def latest_restorable_time(self):
        return self.earliest_restorable_time

    @property
    def scaling_configuration_info(self):
        return self.scaling_configuration

    @property
    def global_write_forwarding_requested(self):
        return bool(vars(self).get("_global_write_forwarding_requested"))

    def take(self, params):
        for name, attribute in ATTRIBUTES.items():
            if name in params:
                setattr(self, attribute, params[name])
        if "Domain" in params:
            domain = {"Domain": params["Domain"], "IAMRoleName": params.get("DomainIAMRoleName"), "Status": "joined"}
            self.domain_memberships = [] if params["Domain"] == "none" else [domain]
        if self.storage_type == "aurora" or (self.storage_type == "gp2" and self.engine.startswith("aurora")):
            self.storage_type = None
        self.preferred_maintenance_window = self.preferred_maintenance_window.lower()


def check_cluster(params):
    check_settings(params)
    scaling = params.get("ServerlessV2ScalingConfiguration", {})
    refuse_if(
        scaling.get("MinCapacity") and "SecondsUntilAutoPause" in scaling,
        "SecondsUntilAutoPause can only be specified when minimum capacity is 0",
    )


def check_change(cluster, params):
    refuse_if(cluster.status != "available", "The DB cluster is not available", "InvalidDBClusterStateFault")
    check_cluster(params)
    refuse_if(
        params.get("ManageMasterUserPassword") is False and "MasterUserPassword" not in params,
        "MasterUserPassword is required to turn off ManageMasterUserPassword",
    )
    refuse_if(
        "MasterUserSecretKmsKeyId" in params and not params.get("ManageMasterUserPassword"),
        "MasterUserSecretKmsKeyId can be set only when turning on ManageMasterUserPassword",
    )
    refuse_if("EngineMode" in params and not params.get("AllowEngineModeChange"), "AllowEngineModeChange is required")
    major = params.get("EngineVersion", cluster.engine_version).split(".")[0]
    refuse_if(
        major != cluster.engine_version.split(".")[0] and not params.get("AllowMajorVersionUpgrade"),
        "The AllowMajorVersionUpgrade flag must be present when upgrading to a new major version",
    )


class Clusters(RDSResponse):
    def _cluster(self, name=None):
        return self.backend.describe_db_clusters(name or self.params["DBClusterIdentifier"])[0]

    def _create_cluster(self, create):
        name = self.params["DBClusterIdentifier"].lower()
        refuse_if(name in self.backend.clusters, "DB Cluster already exists", "DBClusterAlreadyExistsFault")
        check_cluster(self.params)
        # Moto has no default size for Aurora's own types of storage.
        if self.params.get("StorageType", "").startswith("aurora"):
            self.params["AllocatedStorage"] = 1
        # Moto names an automated snapshot by the minute, so that of a cluster which was just deleted would collide.
        for snapshot in [key for key in self.backend.cluster_snapshots if key.startswith(f"rds:{name}-20")]:
            del self.backend.cluster_snapshots[snapshot]
        create()
        cluster = self._cluster()
        cluster.__class__ = DBCluster
        cluster.status = "available"
        cluster.http_endpoint_enabled = self.params.get("EnableHttpEndpoint", False)
        if not cluster.storage_encrypted:
            cluster.kms_key_id = None
        cluster.take(self.params)
        begin(cluster, "creating")
        return ActionResult({"DBCluster": cluster})

    def create_db_cluster(self):
        return self._create_cluster(super().create_db_cluster)

    def restore_db_cluster_from_snapshot(self):
        return self._create_cluster(super().restore_db_cluster_from_snapshot)

    def restore_db_cluster_to_point_in_time(self):
        return self._create_cluster(super().restore_db_cluster_to_point_in_time)

    def modify_db_cluster(self):
        cluster, params = self._cluster(), self.params
        check_change(cluster, params)
        queue = cluster.queue or {}
        queue.update({name: params.pop(name) for name in QUEUED if name in params})
        if params.get("ApplyImmediately"):
            params.update(queue)
            # DocumentDB's clusters have no pending values.
            if queue and cluster.engine != "docdb":
                apply_soon(cluster, queue)
            else:
                begin(cluster, "modifying")
            queue = {}
        cluster.queue = queue or None
        # The model of the API that moto parses by is older than this parameter.
        if "DBSubnetGroupName" in self.querystring:
            cluster.db_subnet_group_name = self.querystring["DBSubnetGroupName"][0]
            params.setdefault("NetworkType", "IPV4")
            params.setdefault("VpcSecurityGroupIds", [])
        if cluster.engine_mode == "serverless":
            cluster.http_endpoint_enabled = params.get("EnableHttpEndpoint", cluster.http_endpoint_enabled)
        logs = params.pop("CloudwatchLogsExportConfiguration", {})
        kept = [log for log in cluster.enabled_cloudwatch_logs_exports if log not in logs.get("DisableLogTypes", [])]
        cluster.enabled_cloudwatch_logs_exports = sorted(kept + logs.get("EnableLogTypes", []))
        super().modify_db_cluster()
        cluster.take(params)
        return ActionResult({"DBCluster": cluster})

    def _switch_http_endpoint(self, enabled):
        arn = self.params["ResourceArn"]
        self._cluster(arn).http_endpoint_enabled = enabled
        return ActionResult({"ResourceArn": arn, "HttpEndpointEnabled": enabled})

    def enable_http_endpoint(self):
        return self._switch_http_endpoint(True)

    def disable_http_endpoint(self):
        return self._switch_http_endpoint(False)

    def delete_db_cluster(self):
        check_final_snapshot(self.params)
        return super().delete_db_cluster()
