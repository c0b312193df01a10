import type { CreateRuleGroupsNamespaceRequest, RuleGroupsNamespaceDescription } from "@aws-sdk/client-amp";
import { type Configured, configurationIn, dataOf, failedUpdate, ofWorkspace, STATE, WORKSPACES } from "./children.ts";
import { prometheusservice } from "./service.ts";

interface Spec extends CreateRuleGroupsNamespaceRequest, Configured {}

export default prometheusservice.resource<Spec, RuleGroupsNamespaceDescription, "workspaceId" | "name">(
  "RuleGroupsNamespace",
  {
    description: "A file of recording and alerting rules in a workspace of Amazon Managed Service for Prometheus.",
    id: { key: ["workspaceId", "name"] },
    arn: "rulegroupsnamespace/{workspaceId}/{name}",
    fields: { workspaceId: ofWorkspace },

    create: { op: "createRuleGroupsNamespace", input: dataOf },
    read: {
      op: "describeRuleGroupsNamespace",
      at: "ruleGroupsNamespace",
      uid: "createdAt",
      state: STATE,
      map: configurationIn,
    },
    update: [
      {
        op: "putRuleGroupsNamespace",
        fields: ["configuration"],
        input: ({ whole }) => dataOf(whole),
        repairs: failedUpdate,
      },
    ],
    delete: "deleteRuleGroupsNamespace",
    list: { op: "listRuleGroupsNamespaces", at: "ruleGroupsNamespaces", within: WORKSPACES },
  },
);
