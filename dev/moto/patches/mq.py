"""Amazon MQ: the request's id, the case of replies, RabbitMQ's hidden users, and changes that await a reboot."""

import copy
import json

from moto.core.responses import ActionResult
from moto.mq.models import Broker
from moto.mq.responses import MQResponse


class Handler(MQResponse):
    def broker(self) -> Broker:
        return self.mq_backend.describe_broker(self.path.split("/")[-1])

    def create_broker(self) -> ActionResult:
        token = json.loads(self.body)["creatorRequestId"]
        brokers = self.mq_backend.brokers
        if not any(getattr(each, "token", None) == token for each in brokers.values()):
            super().create_broker()
            list(brokers.values())[-1].token = token
        broker = next(each for each in brokers.values() if getattr(each, "token", None) == token)
        return ActionResult({"brokerArn": broker.arn, "brokerId": broker.id})

    def update_broker(self) -> ActionResult:
        broker = self.broker()
        earlier = broker.host_instance_type
        super().update_broker()
        if "hostInstanceType" in json.loads(self.body):
            broker.pending_host_instance_type, broker.host_instance_type = broker.host_instance_type, earlier
        return self.describe_broker()

    def describe_broker(self) -> ActionResult:
        shown = copy.copy(self.broker())
        shown.tags = self.mq_backend.list_tags(shown.arn)
        if shown.engine_type.upper() == "RABBITMQ":
            shown.engine_type, shown._users = "RabbitMQ", {}
        return ActionResult(shown)

    def update_user(self) -> ActionResult:
        """An empty list of groups removes them."""
        return self.create_user()
