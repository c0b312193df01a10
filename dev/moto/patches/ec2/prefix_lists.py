"""Managed prefix lists: tokens, resizing, descriptions, versions, and the limits of one call."""

from collections.abc import Sized

from moto.core.responses import ActionResult
from moto.ec2.exceptions import EC2ClientError

from .records import Records


def check_entries(entries: Sized, limit: int, *batches: Sized) -> None:
    if any(len(batch) > 100 for batch in batches):
        raise EC2ClientError("InvalidParameterValue", "A request takes at most 100 entries")
    if len(entries) > limit:
        raise EC2ClientError("PrefixListMaxEntriesExceeded", "The prefix list would have too many entries")


class Handler(Records):
    def create_managed_prefix_list(self) -> ActionResult:
        entries = self._get_param("Entries", [])
        check_entries(entries, self._get_param("MaxEntries"), entries)
        return self.once_per_token(super().create_managed_prefix_list)

    def modify_managed_prefix_list(self) -> ActionResult:
        sent = self.sent()
        found = self.ec2_backend.managed_prefix_lists[sent["PrefixListId"]]
        added, removed = sent.get("AddEntries", []), sent.get("RemoveEntries", [])
        entries = {each["Cidr"]: each for each in [*found.entries.get(found.version, []), *added]}
        for each in removed:
            del entries[each["Cidr"]]
        check_entries(entries, sent.get("MaxEntries", found.max_entries), added, removed)
        if added or removed:
            if "MaxEntries" in sent:
                raise EC2ClientError("InvalidParameterCombination", "The entries and the size cannot change together")
            if sent.get("CurrentVersion") != found.version:
                raise EC2ClientError("PrefixListVersionMismatch", "The prefix list has another version")
            found.version += 1
            found.entries[found.version] = list(entries.values())
        found.max_entries = sent.get("MaxEntries", found.max_entries)
        found.prefix_list_name, found.state = sent.get("PrefixListName", found.prefix_list_name), "modify-complete"
        return ActionResult({"PrefixList": found})
