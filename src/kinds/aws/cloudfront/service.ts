import type { CloudFront } from "@aws-sdk/client-cloudfront";
import {
  type Aws,
  assertNoBlockers,
  awsService,
  eachItem,
  formatArn,
  type Listed,
  linkRoleOf,
  listAll,
  SECOND,
  type Tags,
  type TagsData,
  toTagList,
  writeResult,
} from "moorline";

export const cloudfront = awsService({
  name: "cloudfront",
  sdk: () => import("@aws-sdk/client-cloudfront"),
  global: true,
  lag: 10 * SECOND,
  partialItems: true,
  errors: {
    absent: ["NoSuchResource"],
    // Another writer has changed the ETag since it was read.
    transient: ["PreconditionFailed", "InvalidIfMatchVersion"],
    // A new certificate, web ACL or function takes a while to reach CloudFront.
    ambiguous: ["InvalidViewerCertificate", "InvalidWebACLId", "InvalidFunctionAssociation", "IllegalUpdate"],
    terminal: [/^(Invalid\w+|IllegalOrigin\w+|IllegalField\w+|\w+SizeLimitExceeded|TooLong\w+|NoSuchOrigin):/],
  },
  permissions: {
    actions: { CreateDistributionWithTags: "CreateDistribution" },
    implied: [
      linkRoleOf(
        ["vpcorigin.cloudfront", "replicator.lambda", "logger.cloudfront"],
        "The first VPC origin and the first use of Lambda@Edge make their linked roles",
      ),
    ],
    leftOut:
      "A distribution also needs lambda:GetFunction and lambda:EnableReplication* for Lambda@Edge, wafv2:GetWebACL for a web ACL, and s3:GetBucketAcl and s3:PutBucketAcl for standard logging. A VPC origin needs to describe its load balancer or instance.",
  },
});

export const ETAG = { at: "ETag", as: "IfMatch" };

/** CloudFront wraps tags and their keys in an object. `type` starts the resource part of the ARN. */
export function tagsOf(type: string): TagsData<CloudFront, { Id: string }> {
  const arnOf = (aws: Aws<CloudFront>, id: string): string =>
    formatArn({ ...aws, service: "cloudfront", region: "", resource: `${type}/${id}` });
  return {
    inCreate: wrappedTags,
    list: { op: "listTagsForResource", at: "Tags.Items" },
    add: (aws, { Id }, tags) => aws.client.tagResource({ Resource: arnOf(aws, Id), ...wrappedTags(tags) }),
    remove: (aws, { Id }, Items) => aws.client.untagResource({ Resource: arnOf(aws, Id), TagKeys: { Items } }),
  };
}

export function wrappedTags(tags: Tags): { Tags: { Items: ReturnType<typeof toTagList> } } {
  return { Tags: { Items: toTagList(tags) } };
}

/** For the lists that have their marker within a wrapper, and no paginator in the SDK. */
export async function* listed<Item>(
  fetchPage: (Marker: string | undefined) => Promise<{ Items?: Item[]; NextMarker?: string } | undefined>,
  nameOf: (item: Item) => string | undefined,
  key = "id",
): AsyncIterable<Listed> {
  for await (const item of eachItem(fetchPage, (page) => [page?.Items, page?.NextMarker]))
    yield { fields: { [key]: nameOf(item) ?? "" } };
}

/** What a delete returns while the resource's disabling is deployed. The delete is called again afterwards. */
export function deploying(Id: string): object {
  return writeResult({ operation: { task: Id } });
}

/** CloudFront would refuse the delete, but only after the disabling had cut off the tenants. */
export async function assertNoTenants(
  client: CloudFront,
  by: "DistributionId" | "ConnectionGroupId",
  id: string,
): Promise<void> {
  const AssociationFilter = { [by]: id };
  const tenants = await listAll(client, "listDistributionTenants", { AssociationFilter }, "DistributionTenantList");
  const names = tenants.filter((tenant) => tenant[by] === id).map(({ Name = "" }) => Name);
  assertNoBlockers(names, "It still serves the tenants", "Delete those tenants, or move them");
}
