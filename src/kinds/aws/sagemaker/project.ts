import type { CreateProjectInput, DescribeProjectOutput } from "@aws-sdk/client-sagemaker";
import { type AwsChange, Terminal } from "moorline";
import { named, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";

export default sagemaker.resource<CreateProjectInput, DescribeProjectOutput, "ProjectName">("Project", {
  description: "A SageMaker project, with the resources that its templates provision.",
  id: named("ProjectName"),
  lasting: true,
  errors: { absent: [invalid("Project .*does not exist")] },
  fields: {
    ProjectDescription: { default: "" },
    ServiceCatalogProvisioningDetails: {
      members: {
        PathId: { immutable: true },
        ProductId: { immutable: true },
        // Other parameters may replace the project's resources.
        ProvisioningParameters: { protects: true, members: { Value: SECRETS } },
      },
    },
  },

  create: "createProject",
  read: {
    op: "describeProject",
    arn: "ProjectArn",
    uid: "ProjectId",
    state: {
      at: "ProjectStatus",
      ready: ["CreateCompleted", "UpdateCompleted"],
      failed: ["CreateFailed", "UpdateFailed", "DeleteFailed"],
      deleting: ["DeleteInProgress"],
      gone: ["DeleteCompleted"],
    },
    map: ({ TemplateProviderDetails }) => ({
      spec: {
        TemplateProviders: TemplateProviderDetails?.map((each) => ({
          CfnTemplateProvider: each.CfnTemplateProviderDetail,
        })),
      },
    }),
  },
  update: [
    { op: "updateProject", fields: ["ProjectDescription"], blocks: true },
    { op: "updateProject", fields: ["ServiceCatalogProvisioningDetails"], input: productChange, blocks: true },
    { op: "updateProject", fields: ["TemplateProviders"], input: templatesChange, blocks: true },
  ],
  delete: "deleteProject",
  list: { op: "listProjects", at: "ProjectSummaryList" },
});

function productChange({ whole }: AwsChange<CreateProjectInput>): object {
  const { ProvisioningArtifactId, ProvisioningParameters } = whole.ServiceCatalogProvisioningDetails ?? {};
  return { ServiceCatalogProvisioningUpdateDetails: { ProvisioningArtifactId, ProvisioningParameters } };
}

function templatesChange({ whole, observed }: AwsChange<CreateProjectInput>): object {
  const [wanted = [], live = []] = [whole, observed].map((spec) =>
    spec.TemplateProviders?.flatMap((each) => each.CfnTemplateProvider ?? []),
  );
  const exists = wanted.every(({ TemplateName, RoleARN }) =>
    live.some((each) => each.TemplateName === TemplateName && (RoleARN ?? each.RoleARN) === each.RoleARN),
  );
  if (!exists || wanted.length !== live.length)
    throw new Terminal(
      "SageMaker can change only a template's URL and parameters. Declare the project's templates in spec.templateProviders, with their names and roles",
      "ImmutableField",
    );
  return {
    TemplateProvidersToUpdate: wanted.map(({ RoleARN: _role, ...CfnTemplateProvider }) => ({ CfnTemplateProvider })),
  };
}
