"""Private CA: tokens, the usage mode, ARNs that end in the serial number, and the rules of deletion."""

import json
from collections.abc import Callable

from cryptography import x509
from moto.acmpca.exceptions import InvalidStateException, ResourceNotFoundException
from moto.acmpca.models import CertificateAuthority
from moto.acmpca.responses import ACMPCAResponse
from moto.core.exceptions import JsonRESTError

replies = {}


class Handler(ACMPCAResponse):
    def authority(self) -> CertificateAuthority:
        return self.acmpca_backend.describe_certificate_authority(self._get_param("CertificateAuthorityArn"))

    def once(self, write: Callable[[], str]) -> str:
        key = (self.current_account, self.region, self._get_param("IdempotencyToken") or object())
        if key not in replies:
            replies[key] = write()
        return replies[key]

    def create_certificate_authority(self) -> str:
        reply = self.once(super().create_certificate_authority)
        authority = self.acmpca_backend.describe_certificate_authority(json.loads(reply)["CertificateAuthorityArn"])
        authority.usage_mode = self._get_param("UsageMode", "GENERAL_PURPOSE")
        return reply

    def issue_certificate(self) -> str:
        return self.once(self.issue_by_serial)

    def issue_by_serial(self) -> str:
        issued = self.authority().issued_certificates
        pem = issued[json.loads(super().issue_certificate())["CertificateArn"]]
        serial = x509.load_pem_x509_certificate(pem).serial_number
        digits = f"{serial:x}"
        arn = f"{self.authority().arn}/certificate/{'0' * (len(digits) % 2)}{digits}"
        issued[arn] = pem
        return json.dumps({"CertificateArn": arn})

    def get_certificate(self) -> str:
        if self._get_param("CertificateArn") not in self.authority().issued_certificates:
            raise ResourceNotFoundException(self._get_param("CertificateArn"))
        return super().get_certificate()

    def get_certificate_authority_certificate(self) -> str:
        if self.authority().status == "DISABLED":
            return json.dumps({"Certificate": self.authority().certificate_bytes.decode()})
        return super().get_certificate_authority_certificate()

    def update_certificate_authority(self) -> str:
        for each in self._get_param("RevocationConfiguration", {}).values():
            if not each["Enabled"] and len(each) > 1:
                raise JsonRESTError("InvalidArgsException", "A disabled configuration can have no other parameter.")
        return super().update_certificate_authority()

    def untag_certificate_authority(self) -> str:
        keys = [tag["Key"] for tag in self._get_param("Tags")]
        self.acmpca_backend.tagger.untag_resource_using_names(self.authority().arn, keys)
        return "{}"

    def delete_certificate_authority(self) -> str:
        authority = self.authority()
        if authority.status in ("ACTIVE", "DELETED"):
            raise InvalidStateException(authority.arn)
        authority.restored_status = authority.status
        return super().delete_certificate_authority()

    def restore_certificate_authority(self) -> str:
        authority = self.authority()
        if authority.status != "DELETED":
            raise InvalidStateException(authority.arn)
        authority.status = authority.restored_status
        return "{}"
