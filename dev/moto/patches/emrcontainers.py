"""EMR on EKS: tokens, tags, and the error for a virtual cluster that does not exist."""

import json
from urllib.parse import unquote

from moto.core.common_types import TYPE_RESPONSE
from moto.emrcontainers import urls
from moto.emrcontainers.exceptions import ResourceNotFoundException
from moto.emrcontainers.models import FakeCluster, FakeJob
from moto.emrcontainers.responses import EMRContainersResponse


class Handler(EMRContainersResponse):
    def repeated(self, resources: dict[str, FakeCluster | FakeJob]) -> TYPE_RESPONSE | None:
        found = [each for each in resources.values() if each.client_token == self._get_param("clientToken")]
        return (200, {}, json.dumps(dict(found[0]))) if found else None

    def create_virtual_cluster(self) -> TYPE_RESPONSE:
        return self.repeated(self.emrcontainers_backend.virtual_clusters) or super().create_virtual_cluster()

    def start_job_run(self) -> TYPE_RESPONSE:
        return self.repeated(self.emrcontainers_backend.jobs) or super().start_job_run()

    def describe_virtual_cluster(self) -> TYPE_RESPONSE:
        if self._get_param("virtualClusterId") not in self.emrcontainers_backend.virtual_clusters:
            raise ResourceNotFoundException("The virtual cluster doesn't exist.")
        return super().describe_virtual_cluster()

    def tagged(self) -> FakeCluster | FakeJob:
        backend = self.emrcontainers_backend
        return {**backend.virtual_clusters, **backend.jobs}[unquote(self.path).split("/")[-1]]

    def tag_resource(self) -> str:
        self.tagged().tags = {**(self.tagged().tags or {}), **self._get_param("tags")}
        return "{}"

    def untag_resource(self) -> str:
        for key in self.querystring["tagKeys"]:
            self.tagged().tags.pop(key, None)
        return "{}"


def apply() -> None:
    urls.url_paths.update(dict.fromkeys([*urls.url_paths, "{0}/tags/(?P<resourceArn>.+)$"], Handler.dispatch))
