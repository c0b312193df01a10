"""Capacity reservations, which moto lacks. A future-dated one is delivered at once."""

from moto.core.responses import ActionResult
from moto.core.utils import utcnow
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.utils import EC2_RESOURCE_TO_PREFIX

from .records import Record, Records

# Moto tags only ids whose prefix it knows.
EC2_RESOURCE_TO_PREFIX["capacity-reservation"] = "cr"

DEFAULTS = {
    "EbsOptimized": False,
    "EndDateType": "unlimited",
    "EphemeralStorage": False,
    "InstanceMatchCriteria": "open",
    "ReservationType": "default",
    "State": "active",
    "Tenancy": "default",
}


class Reservation(Record):
    prefix, key, tagged_as = "cr", "CapacityReservationId", "capacity-reservation"
    absent = "InvalidCapacityReservationId.NotFound"

    def shown(self) -> dict:
        count = self.members["InstanceCount"]
        available = count if self.members["State"] == "active" else 0
        return {**super().shown(), "TotalInstanceCount": count, "AvailableInstanceCount": available}


class Handler(Records):
    def create_capacity_reservation(self) -> ActionResult:
        def create() -> ActionResult:
            sent, now = self.sent(), utcnow()
            named = (sent.get("AvailabilityZone"), sent.get("AvailabilityZoneId"))
            zones = self.ec2_backend.describe_availability_zones()
            zone = next((each for each in zones if each.name in named or each.zone_id in named), None)
            if not zone:
                raise EC2ClientError("InvalidParameterValue", "Invalid availability zone")
            own = {"AvailabilityZone": zone.name, "AvailabilityZoneId": zone.zone_id, "OwnerId": self.current_account}
            if "CommitmentDuration" in sent:
                own["CommitmentInfo"] = {"CommittedInstanceCount": sent["InstanceCount"], "CommitmentEndDate": now}
            members = {**DEFAULTS, "CreateDate": now, "StartDate": now, **sent, **own}
            return ActionResult({"CapacityReservation": self.new_record(Reservation, members).shown()})

        return self.once_per_token(create)

    def describe_capacity_reservations(self) -> ActionResult:
        return self.described(Reservation, "CapacityReservations")

    def modify_capacity_reservation(self) -> ActionResult:
        members, sent = self.record(Reservation).members, self.sent()
        is_unlimited = sent.get("EndDateType", members["EndDateType"]) == "unlimited"
        if ("AdditionalInfo" in sent and len(sent) > 2) or (is_unlimited and "EndDate" in sent):
            raise EC2ClientError("InvalidParameterCombination", "These parameters cannot be used together")
        members.update(sent)
        if is_unlimited:
            members.pop("EndDate", None)
        return ActionResult({"Return": True})

    def cancel_capacity_reservation(self) -> ActionResult:
        self.record(Reservation).members["State"] = "cancelled"
        return ActionResult({"Return": True})
