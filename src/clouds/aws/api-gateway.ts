/* What both versions of API Gateway's API share. */
import { Terminal } from "../../kind/errors.ts";
import type { Json, JsonObject, StringMap } from "../../util/json.ts";
import { listSome } from "../../util/text.ts";
import { formatArn } from "./arn.ts";
import type { Aws } from "./kind.ts";
import { collect } from "./paging.ts";

export const NOT_FOUND = ["NotFoundException"];

export const ERRORS = {
  absent: NOT_FOUND,
  // Each waits for another resource to come or to go.
  transient: [
    /remove all (API|base path) mappings/i,
    /Active stages pointing to this deployment/,
    /Invalid stage identifier/,
    /no (valid )?routes exist|At least one valid route/i,
    /doesn't contain any methods|No integration defined for method/,
    /referenced (in|by)/,
    /VPC ?link .*(not|n't) .*available/i,
  ],
  // A mapping may name a parameter that its method, or its method's response, is about to get.
  ambiguous: [/Invalid mapping expression/],
  terminal: ["BadRequestException"],
};

const METHODS = { Get: "GET", Create: "POST", Put: "PUT", Update: "PATCH", Delete: "DELETE" };

/** IAM knows each operation on these nouns by its HTTP method. */
export function httpActions(nouns: string[]): StringMap {
  return Object.fromEntries(
    nouns.flatMap((noun) => [
      [`Get${noun}s`, "GET"],
      ...Object.entries(METHODS).map(([verb, method]) => [verb + noun, method]),
    ]),
  );
}

/** API Gateway's ARNs have a path, and no account. */
export function arnOf({ partition, region }: Aws<unknown>, path: string): string {
  return formatArn({ partition, region, service: "apigateway", account: "", resource: path });
}

/** The item that has a key which AWS keeps unique. Several matches are an error, never a choice. */
export async function findByKey<Item>(
  items: AsyncIterable<Item>,
  hasKey: (item: Item) => boolean,
  idMember: keyof Item,
): Promise<Item | undefined> {
  const found = (await collect(items)).filter(hasKey);
  if (found.length <= 1) return found[0];
  const ids = listSome(found.map((item) => String(item[idMember])).sort());
  throw new Terminal(`Several resources match this spec: ${ids}. Adopt one by its id`);
}

/** For `sensitive`: an integration's parameters may give its backend a fixed credential in a header or a query. */
export function hasCredential(parameters: Json): boolean {
  const isCredential = ([name, value]: [string, unknown]): boolean =>
    /authorization|api[-_]?key|secret|token|password/i.test(name) &&
    !/^(\$|(method|route)\.request\.|context\.|stageVariables\.)/.test(String(value));
  return Object.entries(Object(parameters)).some(isCredential);
}

/** For `protects`: an authorizer and its scopes stay, unless the declared type has no use for them. */
export function mayUseAuthorizer(_live: Json, { authorizationType }: JsonObject): boolean {
  return authorizationType !== "NONE" && authorizationType !== "AWS_IAM";
}
