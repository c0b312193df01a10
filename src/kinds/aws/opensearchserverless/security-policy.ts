import type { SecurityPolicyDetail, CreateSecurityPolicyRequest as Spec } from "@aws-sdk/client-opensearchserverless";
import {
  checkNesting,
  checkSize,
  type Json,
  MAX_DOCUMENT_BYTES,
  needed,
  paginate,
  parseJson,
  writeResult,
} from "moorline";
import { opensearchserverless } from "./service.ts";

const TYPES = ["encryption", "network"] as const;

export default opensearchserverless.resource<Spec, SecurityPolicyDetail, "type" | "name">("SecurityPolicy", {
  description:
    "A policy that decides how collections of OpenSearch Serverless are encrypted, or from where they are reached.",
  id: {
    key: ["type", "name"],
    // ACK's adoption field has an underscore, which its spec's field lacks.
    fromAdoption: (_aws, fields, spec) => ({
      type: needed(fields.type_ ?? fields.type ?? spec.type, "type_"),
      name: needed(fields.name ?? spec.name, "name"),
    }),
    fromStatus: ({ status, spec: { type, name } }) =>
      status.policyVersion && type && name ? { type, name } : undefined,
  },
  revision: { at: "securityPolicyDetail.policyVersion", as: "policyVersion" },
  fields: {
    policy: {
      validate: checkPolicy,
      normalize: (text) => (checkPolicy(text) ? text : (parseJson(String(text)) ?? text)),
    },
  },

  async create({ client }, spec) {
    const { securityPolicyDetail } = await client.createSecurityPolicy({
      ...spec,
      description: spec.description || undefined,
    });
    return writeResult({ uid: securityPolicyDetail?.createdDate?.toString() });
  },
  read: {
    op: "getSecurityPolicy",
    at: "securityPolicyDetail",
    map: ({ policy, createdDate }) => ({ uid: createdDate?.toString(), spec: { policy: JSON.stringify(policy) } }),
  },
  update: [{ op: "updateSecurityPolicy", fields: ["description", "policy"] }],
  delete: "deleteSecurityPolicy",
  async *list({ client }) {
    for (const type of TYPES) {
      for await (const { name = "" } of paginate(client, "listSecurityPolicies", { type }, "securityPolicySummaries"))
        yield { fields: { name, type_: type } };
    }
  },
});

/** An encryption policy is an object, and a network policy a list. */
function checkPolicy(text: Json): string | undefined {
  const excess = checkSize(String(text), MAX_DOCUMENT_BYTES);
  if (excess) return excess;
  const document = parseJson(String(text));
  return document && typeof document === "object" ? checkNesting(document) : "is not a JSON object or list";
}
