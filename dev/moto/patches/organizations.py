"""Organizations: every account has one, with the root r-root. Creating an account takes a moment, and needs a new email."""

import json

from moto.core.exceptions import JsonRESTError
from moto.organizations.models import FakeAccount, FakeOrganizationalUnit, OrganizationsBackend
from moto.organizations.responses import OrganizationsResponse

from .common import begin, passing_state


def status_of(account: FakeAccount) -> dict[str, object]:
    status = account.create_account_status["CreateAccountStatus"]
    request = {name: status[name] for name in ("Id", "AccountName", "RequestedTimestamp")}
    if passing_state(account):
        return {**request, "State": "IN_PROGRESS"}
    return {**request, "State": "FAILED", "FailureReason": "EMAIL_ALREADY_EXISTS"} if is_refused(account) else status


def is_refused(account: FakeAccount) -> bool:
    return getattr(account, "refused", False)


class Handler(OrganizationsResponse):
    @property
    def organizations_backend(self) -> OrganizationsBackend:
        backend = super().organizations_backend
        if backend.org is None:
            backend.create_organization(region=self.region)
            backend.org.root_id = backend.ou[0].id = backend.accounts[0].parent_id = "r-root"
        return backend

    def create_account(self) -> str:
        backend = self.organizations_backend
        refused = any(each.email == self._get_param("Email") for each in backend.accounts)
        backend.create_account(**self.request_params)
        account = backend.accounts[-1]
        account.refused = refused
        begin(account, "IN_PROGRESS")
        return json.dumps({"CreateAccountStatus": status_of(account)})

    def describe_create_account_status(self) -> str:
        request = self._get_param("CreateAccountRequestId")
        account = self.organizations_backend.get_account_by_attr("create_account_status_id", request)
        return json.dumps({"CreateAccountStatus": status_of(account)})

    def list_create_account_status(self) -> str:
        statuses = map(status_of, self.organizations_backend.accounts)
        return json.dumps({"CreateAccountStatuses": [s for s in statuses if s["State"] in self._get_param("States")]})

    def list_accounts(self) -> str:
        accounts = [each for each in self.organizations_backend.accounts if not (passing_state(each) or is_refused(each))]
        return json.dumps({"Accounts": [each.describe() for each in accounts]})

    def close_account(self) -> str:
        reply = super().close_account()
        self.organizations_backend.get_account_by_id(self._get_param("AccountId")).state = "CLOSED"
        return reply

    def unit(self) -> FakeOrganizationalUnit:
        units = [each for each in self.organizations_backend.ou if each.id == self._get_param("OrganizationalUnitId")]
        if not units:
            raise JsonRESTError("OrganizationalUnitNotFoundException", "We can't find an OU with that id.")
        return units[0]

    def describe_organizational_unit(self) -> str:
        return json.dumps(self.unit().describe())

    def delete_organizational_unit(self) -> str:
        backend, unit = self.organizations_backend, self.unit()
        if any(each.parent_id == unit.id for each in backend.ou + backend.accounts):
            raise JsonRESTError("OrganizationalUnitNotEmptyException", "The specified OU is not empty.")
        return super().delete_organizational_unit()
