"""Instances: tokens, the settings that moto drops and their updates, and what needs a stopped instance."""

from moto.core.responses import ActionResult, EmptyResult
from moto.core.utils import camelcase_to_underscores
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models.instances import Instance
from moto.ec2.utils import parse_user_data

from .records import Records

DEFAULTS = {
    "CapacityReservationSpecification": {"CapacityReservationPreference": "open"},
    "CpuOptions": {"CoreCount": 1, "ThreadsPerCore": 2},
    "CreditSpecification": {"CpuCredits": "standard"},
    "EnclaveOptions": {"Enabled": False},
    "HibernationOptions": {"Configured": False},
    "MaintenanceOptions": {"AutoRecovery": "default"},
    "PrivateDnsNameOptions": {"HostnameType": "ip-name"},
}
WHEN_STOPPED = ("EbsOptimized", "InstanceType", "Kernel", "Ramdisk", "UserData")
ATTRIBUTES = {
    "InstanceInitiatedShutdownBehavior": "instance_initiated_shutdown_behavior",
    "Kernel": "kernel_id",
    "Ramdisk": "ramdisk_id",
}


def place(instance: Instance, placement: dict) -> None:
    vars(instance.placement).update(
        {camelcase_to_underscores(name): value for name, value in placement.items() if name != "AvailabilityZone"}
    )


class Handler(Records):
    def run_instances(self) -> ActionResult:
        run, sent = super().run_instances, self.sent()

        def run_as_sent() -> ActionResult:
            reply = run()
            for instance in reply.result.instances:
                for name, default in DEFAULTS.items():
                    setattr(instance, camelcase_to_underscores(name), default | sent.get(name, {}))
                instance.disable_api_termination = sent.get("DisableApiTermination", False)
                instance.kernel_id, instance.ramdisk_id = sent.get("KernelId"), sent.get("RamdiskId")
                instance.instance_lifecycle = instance.lifecycle
                place(instance, sent.get("Placement", {}))
            return reply

        return self.once_per_token(run_as_sent)

    def terminate_instances(self) -> ActionResult:
        for each in self._get_param("InstanceIds", []):
            if self.ec2_backend.get_instance(each).disable_api_stop:
                raise EC2ClientError("OperationNotPermitted", f"The instance '{each}' may not be terminated.")
        return super().terminate_instances()

    def modify_instance_attribute(self) -> ActionResult:
        sent = self.sent()
        instance = self._instance(must_be_stopped=any(name in sent for name in WHEN_STOPPED))
        if "UserData" in sent:
            instance.user_data = parse_user_data(self.querystring["UserData.Value"][0])
            return EmptyResult()
        name = next((each for each in ATTRIBUTES if each in sent), None)
        if not name:
            return super().modify_instance_attribute()
        setattr(instance, ATTRIBUTES[name], sent[name]["Value"])
        return EmptyResult()

    def modify_network_interface_attribute(self) -> ActionResult:
        interface = self.ec2_backend.get_network_interface(self._get_param("NetworkInterfaceId"))
        groups = [self.ec2_backend.get_security_group_from_id(each) for each in self._get_param("Groups", [])]
        if groups and interface.instance and interface.device_index == 0:
            interface.instance.security_groups = groups
        return super().modify_network_interface_attribute()

    def replace_iam_instance_profile_association(self) -> ActionResult:
        reply = super().replace_iam_instance_profile_association()
        association = reply.result["IamInstanceProfileAssociation"]
        association.instance.iam_instance_profile["Arn"] = association.iam_instance_profile.arn
        return reply

    def monitor_instances(self) -> ActionResult:
        return self._monitor("enabled")

    def unmonitor_instances(self) -> ActionResult:
        return self._monitor("disabled")

    def describe_instance_credit_specifications(self) -> ActionResult:
        found = [self.ec2_backend.get_instance(each) for each in self._get_param("InstanceIds", [])]
        shown = [{"InstanceId": each.id, **each.credit_specification} for each in found]
        return ActionResult({"InstanceCreditSpecifications": shown})

    def modify_instance_credit_specification(self) -> ActionResult:
        for each in self._get_param("InstanceCreditSpecifications"):
            self.ec2_backend.get_instance(each["InstanceId"]).credit_specification = each
        return ActionResult({})

    def modify_instance_maintenance_options(self) -> ActionResult:
        self._instance().maintenance_options.update(self.sent())
        return ActionResult({})

    def modify_private_dns_name_options(self) -> ActionResult:
        sent = {name.removeprefix("PrivateDns"): value for name, value in self.sent().items()}
        self._instance(must_be_stopped="HostnameType" in sent).private_dns_name_options.update(sent)
        return ActionResult({"Return": True})

    def modify_instance_cpu_options(self) -> ActionResult:
        self._instance(must_be_stopped=True).cpu_options.update(self.sent())
        return ActionResult({})

    def modify_instance_placement(self) -> ActionResult:
        place(self._instance(must_be_stopped=True), self.sent())
        return ActionResult({"Return": True})

    def modify_instance_capacity_reservation_attributes(self) -> ActionResult:
        specification = self._get_param("CapacityReservationSpecification")
        self._instance(must_be_stopped=True).capacity_reservation_specification = specification
        return ActionResult({"Return": True})

    def _monitor(self, state: str) -> ActionResult:
        for each in self._get_param("InstanceIds"):
            self.ec2_backend.get_instance(each).monitoring_state = state
        return ActionResult({})

    def _instance(self, must_be_stopped: bool = False) -> Instance:
        instance = self.ec2_backend.get_instance(self._get_param("InstanceId"))
        if must_be_stopped and instance.state != "stopped":
            raise EC2ClientError("IncorrectInstanceState", f"The instance '{instance.id}' is not in the 'stopped' state.")
        return instance
