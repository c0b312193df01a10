"""Users and user groups."""

from moto.core.responses import ActionResult

from ..common import begin
from .base import GROUP, USER, USER_GROUP, Base, Item, Resource, pick, refuse_if


def authentication(params: Item) -> Item:
    mode = params.get("AuthenticationMode") or {}
    passwords = mode.get("Passwords") or params.get("Passwords") or []
    type = mode.get("Type") or ("no-password-required" if params.get("NoPasswordRequired") else "password")
    refuse_if((type == "password") != bool(passwords), "Passwords go with the authentication type password.")
    refuse_if(any(not 16 <= len(each) <= 128 for each in passwords), "Passwords length must be between 16-128 characters.", "InvalidParameterValue")
    return {"Type": type.removesuffix("-required"), "PasswordCount": len(passwords) or None}


def expanded(access: str) -> str:
    """The engine says which commands the rules start from."""
    rules = access.split()
    if "+@all" in rules or "-@all" in rules:
        return access
    commands = [each for each in rules if each[0] in "+-"]
    return " ".join([*(each for each in rules if each not in commands), "-@all", *commands])


class Users(Base):
    def _show_user(self, user: Resource) -> Item:
        groups = [each["UserGroupId"] for each in self._items(USER_GROUP) if user.item["UserId"] in each["UserIds"]]
        return {**user.item, "Status": user.state("active"), "UserGroupIds": groups, "MinimumEngineVersion": "6.0"}

    def create_user(self) -> ActionResult:
        item = {
            "UserName": self.params["UserName"],
            "Engine": self.params["Engine"].lower(),
            "AccessString": expanded(self.params["AccessString"]),
            "Authentication": authentication(self.params),
        }
        return ActionResult(self._show_user(self._add(USER, item, slow=False)))

    def describe_users(self) -> ActionResult:
        return self._describe(USER, self._show_user)

    def modify_user(self) -> ActionResult:
        user = self._idle(USER)
        if pick(self.params, "AuthenticationMode NoPasswordRequired Passwords"):
            user.item["Authentication"] = authentication(self.params)
        user.item["AccessString"] = expanded(self.params.get("AccessString", user.item["AccessString"]))
        user.item["Engine"] = self.params.get("Engine", user.item["Engine"]).lower()
        begin(user, "modifying")
        return ActionResult(self._show_user(user))

    def delete_user(self) -> ActionResult:
        user = self._idle(USER)
        for group in self._items(USER_GROUP):
            group["UserIds"] = [each for each in group["UserIds"] if each != user.item["UserId"]]
        user.delete()
        return ActionResult(self._show_user(user))

    def _show_user_group(self, group: Resource) -> Item:
        caches = [each[GROUP.key] for each in self._items(GROUP) if group.item["UserGroupId"] in each["UserGroupIds"]]
        return {**group.item, "Status": group.state("active"), "ReplicationGroups": caches, "MinimumEngineVersion": "6.0"}

    def _membership(self, engine: str, ids: list[str]) -> Item:
        users = [self._find(USER, each).item for each in ids]
        names = [each["UserName"] for each in users]
        refuse_if(len(set(names)) < len(names), "Two users have the same name.", "DuplicateUserName")
        refuse_if(engine.lower() == "redis" and "default" not in names, "The group needs a default user.", "DefaultUserRequired")
        return {"Engine": engine.lower(), "UserIds": [each["UserId"] for each in users]}

    def create_user_group(self) -> ActionResult:
        item = self._membership(self.params["Engine"], self.params.get("UserIds") or [])
        return ActionResult(self._show_user_group(self._add(USER_GROUP, item)))

    def describe_user_groups(self) -> ActionResult:
        return self._describe(USER_GROUP, self._show_user_group)

    def modify_user_group(self) -> ActionResult:
        group = self._idle(USER_GROUP)
        kept = [each for each in group.item["UserIds"] if each not in self.params.get("UserIdsToRemove", [])]
        engine = self.params.get("Engine", group.item["Engine"])
        group.item.update(self._membership(engine, kept + self.params.get("UserIdsToAdd", [])))
        begin(group, "modifying")
        return ActionResult(self._show_user_group(group))

    def delete_user_group(self) -> ActionResult:
        group = self._idle(USER_GROUP)
        refuse_if(self._show_user_group(group)["ReplicationGroups"], "The user group is in use.", USER_GROUP.busy)
        group.delete()
        return ActionResult(self._show_user_group(group))
