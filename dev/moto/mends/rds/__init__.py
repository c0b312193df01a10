"""RDS: defaults, queued changes, slow states and refusals. Each module mends one kind's operations."""

from .instances import Instances
from .parameter_groups import ParameterGroups
from .subnet_groups import SubnetGroups


class Handler(Instances, ParameterGroups, SubnetGroups):
    pass
