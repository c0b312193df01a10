"""RDS: defaults, queued changes, slow states and refusals. Each module patches one kind's operations."""

from . import docdb
from .clusters import Clusters
from .global_clusters import GlobalClusters
from .instances import Instances
from .parameter_groups import ParameterGroups
from .proxies import Proxies
from .subnet_groups import SubnetGroups

docdb.add_engine()


class Handler(Clusters, GlobalClusters, Instances, ParameterGroups, Proxies, SubnetGroups):
    pass
