import type { CreateDBProxyRequest, DBProxy } from "@aws-sdk/client-rds";
import { ignoreCase } from "moorline";
import { stateOf } from "./observed.ts";
import { rds } from "./service.ts";

export default rds.resource<CreateDBProxyRequest, DBProxy, "DBProxyName">("DBProxy", {
  description: "An RDS Proxy, which pools connections to a database.",
  // The ARN ends in an id that RDS assigns, and no call takes that.
  id: {
    key: "DBProxyName",
    fromStatus: ({ arn, spec: { DBProxyName } }) => (arn && DBProxyName ? { DBProxyName } : undefined),
  },
  partialItems: true,
  errors: { absent: ["DBProxyNotFoundFault"], terminal: ["InvalidSubnet"] },
  fields: {
    Auth: { unordered: true, itemKey: "secretARN" },
    "Auth.IAMAuth": { default: "DISABLED", protects: (live) => live === "REQUIRED" },
    DBProxyName: { normalize: ignoreCase },
    DebugLogging: { default: false },
    IdleClientTimeout: { default: 1800 },
    RequireTLS: { default: false, protects: true },
    RoleArn: { namesPrincipal: true },
    VpcSecurityGroupIds: {
      to: "SecurityGroups",
      unordered: true,
      ignoreWhen: (desired) => (desired.VpcSecurityGroupIds?.length ? undefined : "a proxy needs a security group"),
    },
    VpcSubnetIds: { unordered: true },
  },

  create: { op: "createDBProxy", at: "DBProxy", uid: "DBProxyArn", omitEmpty: ["VpcSecurityGroupIds"] },
  read: {
    op: "describeDBProxies",
    at: "DBProxies",
    arn: "DBProxyArn",
    uid: "DBProxyArn",
    state: ({ Status }) => stateOf(Status),
  },
  update: [
    {
      op: "modifyDBProxy",
      fields: ["Auth", "DebugLogging", "IdleClientTimeout", "RequireTLS", "RoleArn", "VpcSecurityGroupIds"],
      send: "all",
      omitEmpty: ["Auth", "VpcSecurityGroupIds"],
      blocks: true,
    },
  ],
  delete: "deleteDBProxy",
  list: { op: "describeDBProxies", at: "DBProxies" },
  tags: { list: { op: "listTagsForResource", at: "TagList" } },
});
