import { arm, asoKinds } from "moorline";

const { CREATE_ONLY, each, PROTECTS, RESETS, SAFEGUARD, within, withoutProperties } = arm;

export default asoKinds("cognitiveservices", {
  Account: {
    lasting: true,
    fields: within("properties.", {
      ...each(
        [
          "allowProjectManagement",
          "amlWorkspace",
          "apiProperties",
          "associatedProjects",
          "customSubDomainName",
          "defaultProject",
        ],
        PROTECTS,
      ),
      ...each(["allowedFqdnList", "networkAcls.ipRules", "networkAcls.virtualNetworkRules"], RESETS),
      ...each(["disableLocalAuth", "restrictOutboundNetworkAccess"], SAFEGUARD),
      "networkAcls.defaultAction": { default: "Allow" },
      restore: CREATE_ONLY,
    }),
    exports: { keys: { action: "listKeys", names: ["key1", "key2"] } },
  },
  // The capacity of the moment would contradict a new `sku.capacity`.
  Deployment: { writable: (reply) => withoutProperties(reply, "currentCapacity") },
  Project: { lasting: true },
});
