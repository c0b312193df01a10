import type { CreateIPSetRequest, GetIPSetResponse, IPSet } from "@aws-sdk/client-wafv2";
import { asSetOf, canonicalCidr } from "moorline";
import { arnOf, LOCK_TOKEN, listed, type WafId, wafv2 } from "./service.ts";

export default wafv2.resource<CreateIPSetRequest, IPSet & GetIPSetResponse, WafId>("IPSet", {
  description: "A set of IP address ranges that rules of AWS WAF match requests against.",
  id: { assigned: "Id", within: ["Name", "Scope"], scan: {} },
  arn: arnOf("ipset"),
  revision: LOCK_TOKEN,
  fields: { Addresses: { unordered: true, normalize: asSetOf(canonicalCidr) }, Description: { default: "" } },

  create: { op: "createIPSet", at: "Summary", omitEmpty: ["Description"] },
  read: { op: "getIPSet", map: ({ IPSet }) => ({ spec: IPSet, status: IPSet }) },
  update: [{ op: "updateIPSet", fields: ["Addresses", "Description"], send: "all", omitEmpty: ["Description"] }],
  delete: "deleteIPSet",
  list: (aws) =>
    listed(
      aws,
      (request) => aws.client.listIPSets(request),
      (page) => page.IPSets,
    ),
});
