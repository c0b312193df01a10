import type { S3 } from "@aws-sdk/client-s3";
import type { S3Control } from "@aws-sdk/client-s3-control";
import { type ClientSettings, createS3Control } from "moorline";

/** S3, with the calls of S3 Control that tag a bucket. */
export type Client = S3 & Pick<S3Control, "listTagsForResource" | "tagResource" | "untagResource">;

export async function createClient(settings: ClientSettings): Promise<Client> {
  const [{ S3 }, companion] = await Promise.all([import("@aws-sdk/client-s3"), createS3Control(settings)]);
  // A session is for a directory bucket's objects, which Moorline never touches.
  return Object.assign(new S3({ ...settings, disableS3ExpressSessionAuth: true }), {
    companion,
    listTagsForResource: companion.listTagsForResource.bind(companion),
    tagResource: companion.tagResource.bind(companion),
    untagResource: companion.untagResource.bind(companion),
  });
}
