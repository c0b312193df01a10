import type { Lambda } from "@aws-sdk/client-lambda";
import type { Tags } from "../../../../engine/kind.ts";
import type { Aws, AwsTagging } from "../../kind.ts";

export function taggingBy<Id>(arnOf: (aws: Aws<Lambda>, id: Id) => string): AwsTagging<Lambda, { Tags?: Tags }, Id> {
  return {
    field: "Tags",
    add: (aws, id, Tags) => aws.client.tagResource({ Resource: arnOf(aws, id), Tags }),
    remove: (aws, id, TagKeys) => aws.client.untagResource({ Resource: arnOf(aws, id), TagKeys }),
  };
}
