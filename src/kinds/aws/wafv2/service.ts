import type { Scope, WAFV2, WebACLSummary } from "@aws-sdk/client-wafv2";
import {
  type Aws,
  awsService,
  collect,
  eachItem,
  formatArn,
  fromTagList,
  type Listed,
  linkRoleOf,
  SECOND,
} from "moorline";

export const ABSENT = ["WAFNonexistentItemException"];

export const wafv2 = awsService({
  name: "wafv2",
  sdk: () => import("@aws-sdk/client-wafv2"),
  lag: 10 * SECOND,
  errors: {
    absent: ABSENT,
    terminal: ["WAFInvalidParameterException", "WAFInvalidResourceException"],
  },
  tags: {
    async list({ client }, _id, ResourceARN) {
      const tags = eachItem(
        (NextMarker) => client.listTagsForResource({ ResourceARN, NextMarker }),
        (page) => [page.TagInfoForResource?.TagList, page.NextMarker],
      );
      return fromTagList(await collect(tags));
    },
    add: "tagResource",
    remove: "untagResource",
  },
  permissions: {
    implied: [linkRoleOf(["wafv2"], "Logging to a Firehose stream makes WAF's linked role")],
    leftOut:
      "A web ACL's logging also needs logs:CreateLogDelivery and logs:DeleteLogDelivery, and to read and write the resource policy of its log group or bucket.",
  },
});

export interface WafId {
  Name: string;
  Scope: Scope;
  Id: string;
}

export const LOCK_TOKEN = { at: "LockToken", as: "LockToken" };

export function arnOf(type: string): (aws: Aws<WAFV2>, id: WafId) => string {
  return (aws, { Name, Scope, Id }) => {
    const resource = `${Scope === "CLOUDFRONT" ? "global" : "regional"}/${type}/${Name}/${Id}`;
    return formatArn({ ...aws, service: "wafv2", resource });
  };
}

/** Only us-east-1 has the scope of CloudFront. WAF takes a page's marker as `NextMarker`, unlike other APIs. */
export async function* listed<Page extends { NextMarker?: string }>(
  { region }: Aws<WAFV2>,
  fetchPage: (request: { Scope: Scope; NextMarker?: string }) => Promise<Page>,
  itemsOf: (page: Page) => WebACLSummary[] | undefined,
): AsyncIterable<Listed> {
  const scopes: Scope[] = region === "us-east-1" ? ["REGIONAL", "CLOUDFRONT"] : ["REGIONAL"];
  for (const Scope of scopes) {
    const items = eachItem(
      (NextMarker) => fetchPage({ Scope, NextMarker }),
      (page) => [itemsOf(page), page.NextMarker],
    );
    for await (const { Name: name = "", Id: id = "" } of items)
      yield { fields: { name, id, scope: Scope }, managedBy: managerOf(name) };
  }
}

export function isShields(name = ""): boolean {
  return name.startsWith("ShieldMitigationRuleGroup_");
}

function managerOf(name: string): string | undefined {
  if (isShields(name)) return "Shield Advanced";
  return name.startsWith("FMManaged") ? "Firewall Manager" : undefined;
}
