import type {
  CreateModelPackageInput,
  DescribeModelPackageOutput,
  SageMaker,
  UpdateModelPackageInput,
} from "@aws-sdk/client-sagemaker";
import { type Aws, type AwsChange, arnIn, ignoreCase, lastSegment, listAll } from "moorline";
import { KEY, ROLE, SECRETS } from "./rules.ts";
import { invalid, sagemaker } from "./service.ts";
import { additions, overLive } from "./updates.ts";

type Spec = CreateModelPackageInput & Pick<UpdateModelPackageInput, "ApprovalDescription">;
type Id = { ModelPackageArn: string };

export default sagemaker.resource<Spec, DescribeModelPackageOutput, "ModelPackageArn">("ModelPackage", {
  description: "A SageMaker model package: a version of a model in the Model Registry, or a model for AWS Marketplace.",
  // Only another create could find a version by its token, which will not do for an object that is being deleted.
  id: { assigned: "ModelPackageArn", recovery: "manual" },
  address: (_aws, id) => ({ ModelPackageName: id.ModelPackageArn }),
  lasting: true,
  errors: { absent: [invalid("Model ?Package (?!Group).*does not exist")] },
  fields: {
    "AdditionalInferenceSpecifications.Containers.Environment": SECRETS,
    "InferenceSpecification.Containers": { unordered: false, members: { Environment: SECRETS } },
    ModelPackageGroupName: { normalize: (name) => ignoreCase(lastSegment(String(name))) },
    Tags: { unordered: true },
    "ValidationSpecification.ValidationProfiles.TransformJobDefinition": {
      members: { Environment: SECRETS, "TransformOutput.KmsKeyId": KEY, "TransformResources.VolumeKmsKeyId": KEY },
    },
    "ValidationSpecification.ValidationRole": ROLE,
  },
  // A version takes no tags, so its group's owner tag stands for its own.
  tags: false,
  parent: {
    nameOf: (aws, _id, { ModelPackageGroupName: group }) =>
      group && arnIn(aws, "sagemaker", `model-package-group/${lastSegment(group)}`),
  },

  create: { op: "createModelPackage", token: "ClientToken", omitEmpty: ["Tags"] },
  read: {
    op: "describeModelPackage",
    arn: "ModelPackageArn",
    state: { at: "ModelPackageStatus", ready: ["Completed"], failed: ["Failed"], deleting: ["Deleting"] },
    // A version has no name of its own.
    map: (live) => (live.ModelPackageGroupName ? { spec: { ModelPackageName: undefined } } : {}),
  },
  update: [
    {
      op: "updateModelPackage",
      fields: ["AdditionalInferenceSpecifications"],
      input: ({ whole, observed }) => ({
        AdditionalInferenceSpecificationsToAdd: additions(
          "additionalInferenceSpecifications",
          "Name",
          whole.AdditionalInferenceSpecifications,
          observed.AdditionalInferenceSpecifications,
        ),
      }),
    },
    { fields: ["InferenceSpecification"], write: writeInference },
    { op: "updateModelPackage", fields: ["CustomerMetadataProperties"], input: metadataChange },
    { fields: ["Tags"], read: readTags, write: writeTags },
    // An approval may start a deployment, so it comes last.
    { op: "updateModelPackage", fields: ["ApprovalDescription", "ModelApprovalStatus"], send: "all" },
  ],
  delete: "deleteModelPackage",
  list: { op: "listModelPackages", at: "ModelPackageSummaryList", with: { ModelPackageType: "Both" } },
});

async function writeInference(
  { client }: Aws<SageMaker>,
  id: Id,
  { whole, observed }: AwsChange<Spec>,
): Promise<unknown> {
  const { InferenceSpecification: live } = await client.describeModelPackage({ ModelPackageName: id.ModelPackageArn });
  return client.updateModelPackage({
    ...id,
    InferenceSpecification: overLive(live, observed.InferenceSpecification, whole.InferenceSpecification),
  });
}

function metadataChange({ whole: { CustomerMetadataProperties: wanted = {} }, observed }: AwsChange<Spec>): object {
  const removed = Object.keys(observed.CustomerMetadataProperties ?? {}).filter((key) => !(key in wanted));
  return {
    CustomerMetadataProperties: Object.keys(wanted).length > 0 ? wanted : undefined,
    CustomerMetadataPropertiesToRemove: removed.length > 0 ? removed : undefined,
  };
}

/** The user's tags. A version's ARN ends in its number, and it has none. */
async function readTags({ client }: Aws<SageMaker>, { ModelPackageArn: ResourceArn }: Id): Promise<Partial<Spec>> {
  if (/\/.+\/\d+$/.test(ResourceArn)) return { Tags: [] };
  const tags = await listAll(client, "listTags", { ResourceArn }, "Tags");
  return { Tags: tags.filter(({ Key = "" }) => !/^(aws:|sagemaker:|services\.k8s\.aws\/)/.test(Key)) };
}

async function writeTags(
  { client }: Aws<SageMaker>,
  { ModelPackageArn: ResourceArn }: Id,
  { whole: { Tags = [] }, observed }: AwsChange<Spec>,
): Promise<void> {
  const TagKeys = (observed.Tags ?? [])
    .map(({ Key = "" }) => Key)
    .filter((key) => !Tags.some(({ Key }) => Key === key));
  if (Tags.length > 0) await client.addTags({ ResourceArn, Tags });
  if (TagKeys.length > 0) await client.deleteTags({ ResourceArn, TagKeys });
}
