import type { DynamoDB } from "@aws-sdk/client-dynamodb";
import { CloudError, Unavailable } from "../../../../../engine/errors.ts";
import { arnIn } from "../../../arn.ts";
import type { Aws } from "../../../kind.ts";
import type { Id } from "./spec.ts";
import type { Update } from "./updates.ts";

export const NOT_FOUND = ["ResourceNotFoundException", "TableNotFoundException"];

/** Refusals that end by themselves: a setting was changed too lately, or the read before the call was stale. */
const PASSING_REFUSAL =
  /multiple times within|last 24 hours|until all writes|will not change|already (enabled|disabled|exists|has)/i;

export function resourceOf(aws: Aws<DynamoDB>, { TableName }: Id): { ResourceArn: string } {
  return { ResourceArn: arnIn(aws, "dynamodb", `table/${TableName}`) };
}

export function updateTable({ client }: Aws<DynamoDB>, id: Id, update: Update): Promise<unknown> {
  return patiently(client.updateTable({ ...id, ...update }));
}

/** DynamoDB gives a passing refusal the code of bad input, which would be terminal. */
export function patiently<Reply>(call: Promise<Reply>): Promise<Reply> {
  return call.catch((error: unknown) => {
    throw isRefusal(error, PASSING_REFUSAL) ? new Unavailable(error.message, "CloudError") : error;
  });
}

/** Resolves to `undefined` if the call is refused in these words. */
export function unlessRefused<Reply>(words: RegExp, call: Promise<Reply>): Promise<Reply | undefined> {
  return call.catch((error: unknown) => {
    if (isRefusal(error, words)) return undefined;
    throw error;
  });
}

function isRefusal(error: unknown, words: RegExp): error is CloudError {
  return error instanceof CloudError && error.facts.code === "ValidationException" && words.test(error.message);
}
