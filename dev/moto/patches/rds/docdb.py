"""DocumentDB, whose calls are RDS's: its engine, which moto lacks."""

from collections.abc import Callable
from typing import Any

from moto.rds.models import DBCluster, DBInstance
from moto.rds.utils import ClusterEngine, DbInstanceEngine

VERSION = "5.0.0"
DEFAULTS = {"default_allocated_storage": 1, "default_engine_version": VERSION, "default_port": 27017}


def add_engine() -> None:
    clusters, instances = ClusterEngine.list_cluster_engines(), DbInstanceEngine.valid_db_instance_engine()
    ClusterEngine.list_cluster_engines = staticmethod(lambda: [*clusters, "docdb"])
    DbInstanceEngine.valid_db_instance_engine = staticmethod(lambda: [*instances, "docdb"])
    DBInstance.default_engine_versions["docdb"] = VERSION
    for model in (DBCluster, DBInstance):
        for name, value in DEFAULTS.items():
            if hasattr(model, name):
                setattr(model, name, staticmethod(with_default(getattr(model, name), value)))


def with_default(default_of: Callable[..., Any], value: int | str) -> Callable[..., Any]:
    return lambda engine, *rest, **named: value if engine == "docdb" else default_of(engine, *rest, **named)
