"""Flow logs: tokens, destination options, and a prefix in a bucket's ARN. No destination is checked."""

from moto.core.responses import ActionResult
from moto.core.utils import utcnow
from moto.ec2.exceptions import EC2ClientError

from .records import Record, Records

TYPES = ("NetworkInterface", "RegionalNatGateway", "Subnet", "TransitGateway", "TransitGatewayAttachment", "VPC")
DEFAULTS = {
    "DeliverLogsStatus": "SUCCESS",
    "FlowLogStatus": "ACTIVE",
    "LogDestinationType": "cloud-watch-logs",
    "MaxAggregationInterval": 600,
}


class FlowLog(Record):
    prefix, key, tagged_as, absent = "fl", "FlowLogId", "vpc-flow-log", "InvalidFlowLogId.NotFound"


class Handler(Records):
    def create_flow_logs(self) -> ActionResult:
        def create() -> ActionResult:
            sent = self.sent()
            if sent["ResourceType"] not in TYPES:
                raise EC2ClientError("InvalidParameterValue", f"Invalid value '{sent['ResourceType']}' at 'resourceType'")
            if ("LogGroupName" in sent) == ("LogDestination" in sent):
                raise EC2ClientError("InvalidParameter", "Provide either LogGroupName or LogDestination.")
            members = {**DEFAULTS, **sent, "CreationTime": utcnow()}
            ids = [self.new_record(FlowLog, {**members, "ResourceId": each}).id for each in sent["ResourceIds"]]
            return ActionResult({"FlowLogIds": ids, "Unsuccessful": []})

        return self.once_per_token(create)

    def describe_flow_logs(self) -> ActionResult:
        """An unknown id gives an empty list."""
        if any(each not in self.records(FlowLog) for each in self._get_param("FlowLogIds", [])):
            return ActionResult({"FlowLogs": []})
        return self.described(FlowLog, "FlowLogs")

    def delete_flow_logs(self) -> ActionResult:
        for each in self._get_param("FlowLogIds"):
            del self.records(FlowLog)[self.record(FlowLog, each).id]
        return ActionResult({"Unsuccessful": []})
