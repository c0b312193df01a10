"""Resources that are kept as the members which a description shows, where moto lacks them or drops most of a request."""

from collections.abc import Sequence
from secrets import token_hex

from moto.core.responses import ActionResult
from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models import EC2Backend
from moto.ec2.models.core import TaggedEC2Resource
from moto.ec2.utils import generic_filter

from ..common import passing_state
from .base import Base


class Record(TaggedEC2Resource):
    """A subclass gives its id's `prefix` and `key`, its `tagged_as`, the code for `absent`, and its member for `state`."""

    state_key = "State"

    def __init__(self, backend: EC2Backend, members: dict) -> None:
        self.ec2_backend, self.id = backend, f"{self.prefix}-{token_hex(9)[:17]}"
        self.members = {**members, self.key: self.id}

    def shown(self) -> dict:
        passing = passing_state(self)
        return {**self.members, **({self.state_key: passing} if passing else {}), "Tags": self.get_tags()}


def changed_list(present: Sequence[str], sent: dict, name: str) -> list[str]:
    """The list after a request's members AddNAME and RemoveNAME."""
    kept = [each for each in present if each not in sent.get(f"Remove{name}", [])]
    return kept + [each for each in sent.get(f"Add{name}", []) if each not in kept]


class Records(Base):
    def sent(self) -> dict:
        steering = ("Action", "ClientToken", "TagSpecifications", "Version")
        return {name: value for name, value in self._get_params().items() if name not in steering}

    def records(self, kind: type[Record]) -> dict[str, Record]:
        return vars(self.ec2_backend).setdefault("records", {}).setdefault(kind, {})

    def new_record(self, kind: type[Record], members: dict) -> Record:
        tags = self._parse_tag_specification(kind.tagged_as).get(kind.tagged_as, {})
        record = kind(self.ec2_backend, members)
        record.add_tags(tags)
        self.records(kind)[record.id] = record
        return record

    def record(self, kind: type[Record], record_id: str | None = None) -> Record:
        record_id = record_id or self._get_param(kind.key)
        if record_id not in self.records(kind):
            raise EC2ClientError(kind.absent, f"The ID '{record_id}' does not exist")
        return self.records(kind)[record_id]

    def described(self, kind: type[Record], member: str) -> ActionResult:
        found = [self.record(kind, each) for each in self._get_param(f"{kind.key}s") or self.records(kind)]
        return ActionResult({member: [each.shown() for each in generic_filter(self._filters_from_querystring(), found)]})
