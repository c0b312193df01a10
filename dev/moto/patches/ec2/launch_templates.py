"""Launch templates: tokens, current tags, a list that is not cut short, and data without the template's own tags."""

from moto.core.responses import ActionResult
from moto.ec2.models.launch_templates import LaunchTemplate

from .base import Base


class Handler(Base):
    def create_launch_template(self) -> ActionResult:
        create = super().create_launch_template

        def create_as_sent() -> ActionResult:
            specifications = list(self._get_param("LaunchTemplateData.TagSpecifications", []))
            reply = create()
            template = self.ec2_backend.get_launch_template(reply.result["LaunchTemplate"]["LaunchTemplateId"])
            template.versions[0].data["TagSpecifications"] = specifications
            return reply

        return self.once_per_token(create_as_sent)

    def describe_launch_templates(self) -> ActionResult:
        names, ids = self._get_param("LaunchTemplateNames"), self._get_param("LaunchTemplateIds")
        for each in ids or []:
            self.ec2_backend.get_launch_template(each)
        found = self.ec2_backend.describe_launch_templates(names, ids, self._filters_from_querystring())
        return ActionResult({"LaunchTemplates": [self._shown_template(each) for each in found]})

    def _shown_template(self, template: LaunchTemplate) -> dict:
        return {
            "CreateTime": template.create_time,
            "CreatedBy": f"arn:{self.partition}:iam::{self.current_account}:root",
            "DefaultVersionNumber": template.default_version_number,
            "LatestVersionNumber": template.latest_version_number,
            "LaunchTemplateId": template.id,
            "LaunchTemplateName": template.name,
            "Tags": template.get_tags(),
        }
