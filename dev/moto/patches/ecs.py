"""ECS: members that moto drops, creation times, INACTIVE resources in lists, and the refusal to delete a cluster in use."""

from moto.core.responses import ActionResult
from moto.core.utils import camelcase_to_underscores, utcnow
from moto.ecs.exceptions import ECSException, InvalidParameterException, TaskDefinitionNotFoundException
from moto.ecs.models import Service
from moto.ecs.responses import EC2ContainerServiceResponse
from moto.elbv2.models import elbv2_backends

OF_SERVICE = {
    "capacityProviderStrategy": None,
    "deploymentConfiguration": {"maximumPercent": 200, "minimumHealthyPercent": 100},
    "enableECSManagedTags": False,
    "enableExecuteCommand": False,
    "healthCheckGracePeriodSeconds": 0,
    "placementConstraints": [],
    "placementStrategy": [],
}
OF_DEPLOYMENT = ("capacityProviderStrategy", "networkConfiguration", "serviceConnectConfiguration", "volumeConfigurations")


class Handler(EC2ContainerServiceResponse):
    def list_clusters(self) -> ActionResult:
        clusters = self.ecs_backend.clusters.values()
        return ActionResult({"clusterArns": [each.arn for each in clusters if each.status != "INACTIVE"]})

    def delete_cluster(self) -> ActionResult:
        if self._services():
            raise ECSException("ClusterContainsServicesException", "The Cluster cannot be deleted while Services are active.")
        return super().delete_cluster()

    def register_task_definition(self) -> ActionResult:
        reply = super().register_task_definition()
        reply.result["taskDefinition"].registered_at = utcnow()
        return reply

    def describe_task_definition(self) -> ActionResult:
        self._get_params()["taskDefinition"] = self._revision(self._get_param("taskDefinition"))
        return super().describe_task_definition()

    def list_task_definition_families(self) -> ActionResult:
        families = super().list_task_definition_families().result["families"]
        if self._get_param("status") == "ACTIVE":
            families = [each for each in families if self.ecs_backend.list_task_definitions(each)]
        return ActionResult({"families": families})

    def list_services(self) -> ActionResult:
        active = {each.arn for each in self._services()}
        return ActionResult({"serviceArns": [arn for arn in super().list_services().result["serviceArns"] if arn in active]})

    def create_service(self) -> ActionResult:
        if any(each.name == self._get_param("serviceName") for each in self._services()):
            raise InvalidParameterException("Creation of service was not idempotent.")
        groups = elbv2_backends[self.current_account][self.region].target_groups
        for arn in (each.get("targetGroupArn") for each in self._get_param("loadBalancers", [])):
            if arn in groups and not groups[arn].load_balancer_arns:
                raise InvalidParameterException(f"The target group {arn} does not have an associated load balancer.")
        self._complete_request()
        reply = super().create_service()
        service = reply.result["service"]
        service.created_at = utcnow()
        for name, default in OF_SERVICE.items():
            setattr(service, camelcase_to_underscores(name), self._get_param(name, default))
        if service.capacity_provider_strategy:
            service.launch_type = None
        self._deploy(service)
        return reply

    def update_service(self) -> ActionResult:
        if "capacityProviderStrategy" in self._get_params() and not self._get_param("forceNewDeployment"):
            raise InvalidParameterException("To change the capacity provider strategy, you must force a new deployment.")
        self._complete_request()
        reply = super().update_service()
        self._deploy(reply.result["service"])
        return reply

    def _services(self) -> list[Service]:
        cluster = self.ecs_backend._get_cluster(self._get_param("cluster", "default"))
        services = self.ecs_backend.services.values()
        return [each for each in services if each.cluster_name == cluster.name and each.status != "INACTIVE"]

    def _revision(self, name: str) -> str:
        """The ARN of the revision, or of a family's newest active one."""
        if ":" in name:
            return self.ecs_backend.describe_task_definition(name).arn
        if arns := self.ecs_backend.list_task_definitions(name):
            return arns[-1]
        raise TaskDefinitionNotFoundException

    def _complete_request(self) -> None:
        params = self._get_params()
        if "taskDefinition" in params:
            params["taskDefinition"] = self._revision(params["taskDefinition"])
        if network := params.get("networkConfiguration", {}).get("awsvpcConfiguration"):
            network.setdefault("securityGroups", [])
            network.setdefault("assignPublicIp", "DISABLED")

    def _deploy(self, service: Service) -> None:
        sent = {name: value for name, value in self._get_params().items() if name in OF_DEPLOYMENT}
        for deployment in service.deployments:
            deployment.update(sent, taskDefinition=service.task_definition, rolloutState="COMPLETED")
