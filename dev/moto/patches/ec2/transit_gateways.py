"""Transit gateways and their VPC attachments: updates, tags, passing states, and what blocks a deletion."""

from moto.core.responses import ActionResult
from moto.core.utils import utcnow
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models.transit_gateway import TransitGateway

from ..common import begin, passing_state
from .records import Record, Records, changed_list

BLOCKS = "TransitGatewayCidrBlocks"
OPTIONS = {
    "ApplianceModeSupport": "disable",
    "DnsSupport": "enable",
    "Ipv6Support": "disable",
    "SecurityGroupReferencingSupport": "enable",
}


class Attachment(Record):
    prefix, key, tagged_as = "tgw-attach", "TransitGatewayAttachmentId", "transit-gateway-attachment"
    absent = "InvalidTransitGatewayAttachmentID.NotFound"


class Handler(Records):
    def describe_transit_gateways(self) -> ActionResult:
        for gateway_id in self._get_param("TransitGatewayIds", []):
            self._transit_gateway(gateway_id)
        return super().describe_transit_gateways()

    def modify_transit_gateway(self) -> ActionResult:
        gateway, options = self._transit_gateway(), self._get_param("Options", {})
        gateway.description = self.querystring.get("Description", [gateway.description])[0]
        gateway.options = {**gateway.options, **options, BLOCKS: changed_list(gateway.options[BLOCKS], options, BLOCKS)}
        return ActionResult({"TransitGateway": gateway})

    def delete_transit_gateway(self) -> ActionResult:
        gateway = self._transit_gateway()
        attachments = [each.shown() for each in self.records(Attachment).values()]
        if any(each["TransitGatewayId"] == gateway.id and each["State"] != "deleted" for each in attachments):
            raise EC2ClientError("IncorrectState", f"{gateway.id} has non-deleted VPC Attachments")
        return super().delete_transit_gateway()

    def create_transit_gateway_vpc_attachment(self) -> ActionResult:
        self._transit_gateway()
        sent = self.sent()
        own = {"CreationTime": utcnow(), "State": "available", "VpcOwnerId": self.current_account}
        attachment = self.new_record(Attachment, {**sent, **own, "Options": OPTIONS | sent.get("Options", {})})
        return self._attachment_in(attachment, "pending")

    def describe_transit_gateway_vpc_attachments(self) -> ActionResult:
        return self.described(Attachment, "TransitGatewayVpcAttachments")

    def modify_transit_gateway_vpc_attachment(self) -> ActionResult:
        attachment, sent = self._idle_attachment(), self.sent()
        attachment.members["SubnetIds"] = changed_list(attachment.members["SubnetIds"], sent, "SubnetIds")
        attachment.members["Options"].update(sent.get("Options", {}))
        return self._attachment_in(attachment, "modifying")

    def delete_transit_gateway_vpc_attachment(self) -> ActionResult:
        attachment = self._idle_attachment()
        attachment.members["State"] = "deleted"
        return self._attachment_in(attachment, "deleting")

    def _transit_gateway(self, gateway_id: str | None = None) -> TransitGateway:
        gateway_id = gateway_id or self._get_param("TransitGatewayId")
        if gateway_id not in self.ec2_backend.transit_gateways:
            raise EC2ClientError("InvalidTransitGatewayID.NotFound", f"Transit Gateway {gateway_id} does not exist.")
        return self.ec2_backend.transit_gateways[gateway_id]

    def _idle_attachment(self) -> Attachment:
        attachment = self.record(Attachment)
        if passing_state(attachment):
            raise EC2ClientError("IncorrectState", f"{attachment.id} is in invalid state")
        return attachment

    def _attachment_in(self, attachment: Attachment, state: str) -> ActionResult:
        begin(attachment, state)
        return ActionResult({"TransitGatewayVpcAttachment": attachment.shown()})
