"""ElastiCache: moto can modify nothing, and lacks parameter groups and user groups, so its kinds are replaced whole."""

from .groups import ParameterGroups, SubnetGroups
from .replication_groups import ReplicationGroups
from .snapshots import Snapshots
from .users import Users


class Handler(ParameterGroups, ReplicationGroups, Snapshots, SubnetGroups, Users):
    pass
