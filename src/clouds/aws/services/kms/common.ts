import type { KMS } from "@aws-sdk/client-kms";
import { Terminal } from "../../../../engine/errors.ts";
import { MINUTE } from "../../../../support/clock.ts";
import { quote } from "../../../../support/text.ts";
import { assertReachable, lastSegment, parseArn } from "../../arn.ts";
import type { Aws } from "../../kind.ts";
import { collect, eachItem } from "../../paging.ts";

export const KMS_LAG = 3 * MINUTE;

export const NOT_FOUND = ["NotFoundException"];

export async function listKeyIds(client: KMS): Promise<string[]> {
  const keys = eachItem(
    (Marker) => client.listKeys({ Limit: 1000, Marker }),
    (page) => [page.Keys, page.NextMarker],
  );
  return (await collect(keys)).flatMap(({ KeyId }) => KeyId ?? []);
}

/** Takes a key's id or ARN. An alias can move to another key, so it cannot stand for one. */
export function parseKeyId(aws: Aws<KMS>, text: string): string {
  if (text.includes("alias/"))
    throw new Terminal(`keyID ${quote(text)} is an alias. Give the id or ARN of the key itself`);
  assertReachable(aws, text, parseArn(text) ?? {});
  return lastSegment(text);
}
