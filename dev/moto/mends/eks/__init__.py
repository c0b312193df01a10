"""EKS: access entries and Pod Identity associations, which moto lacks. Each module adds one kind's operations."""

from moto.eks import urls

from .access_entries import AccessEntries
from .pod_identity import PodIdentityAssociations


class Handler(AccessEntries, PodIdentityAssociations):
    pass


def apply():
    """Moto routes only the paths that it serves, but tells any operation from its path."""
    urls.url_paths.clear()
    urls.url_paths["{0}/(?P<path>.+)$"] = Handler.dispatch
