"""DB instances: a delete must say what becomes of the final snapshot."""

from moto.rds.responses import RDSResponse

from .base import check_final_snapshot


class Instances(RDSResponse):
    def delete_db_instance(self):
        if not self.backend.describe_db_instances(self.params["DBInstanceIdentifier"])[0].db_cluster_identifier:
            check_final_snapshot(self.params)
        return super().delete_db_instance()
