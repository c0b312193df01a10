"""RDS: defaults, queued changes, slow states and refusals. Each module mends one kind's operations."""

from .instances import Instances


class Handler(Instances):
    pass
