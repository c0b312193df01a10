"""Global clusters: reads by name, changes, tags and refusals."""

import re

from moto.core.responses import ActionResult
from moto.rds.models import GlobalCluster, RDSBackend
from moto.rds.responses import RDSResponse

from .base import refuse_if


class GlobalClusters(RDSResponse):
    @property
    def global_backend(self) -> RDSBackend:
        """Moto keeps them in one region, where the calls for tags of another region do not look."""
        return self.backend

    def create_global_cluster(self) -> ActionResult:
        exists = self.params["GlobalClusterIdentifier"] in self.backend.global_clusters
        refuse_if(exists, "The global cluster already exists", "GlobalClusterAlreadyExistsFault")
        result = super().create_global_cluster()
        cluster = self._global_cluster()
        cluster.database_name = self.params.get("DatabaseName")
        cluster.tags = self.params.get("Tags", [])
        cluster.EngineLifecycleSupport = "open-source-rds-extended-support"
        self.backend.arn_regex = re.compile(r"arn:[^:]+:rds:")
        return result

    def describe_global_clusters(self) -> ActionResult:
        if "GlobalClusterIdentifier" in self.params:
            return ActionResult({"GlobalClusters": [self._global_cluster()]})
        return super().describe_global_clusters()

    def modify_global_cluster(self) -> ActionResult:
        cluster = self._global_cluster()
        cluster.deletion_protection = self.params.get("DeletionProtection", cluster.deletion_protection)
        cluster.engine_version = self.params.get("EngineVersion", cluster.engine_version)
        return ActionResult({"GlobalCluster": cluster})

    def delete_global_cluster(self) -> ActionResult:
        refuse_if(self._global_cluster().deletion_protection, "Cannot delete a protected global cluster")
        return super().delete_global_cluster()

    def _global_cluster(self) -> GlobalCluster:
        cluster = self.backend.global_clusters.get(self.params["GlobalClusterIdentifier"])
        refuse_if(cluster is None, "The global cluster was not found", "GlobalClusterNotFoundFault")
        return cluster
