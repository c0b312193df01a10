import { arm, asJsonObject, asoKinds, getPath, type JsonObject } from "moorline";

const { each, itemWith, PROTECTS, RESETS, UNSHOWN } = arm;

const SKU = ["capacity", "family", "name", "size", "tier"].map((name) => `sku.${name}`);

const AUTHENTICATIONS = [
  "aad",
  "accessKey",
  "accountKey",
  "apiKey",
  "customKeys",
  "managedIdentity",
  "none",
  "oAuth2",
  "pat",
  "sas",
  "servicePrincipal",
  "usernamePassword",
];

export default asoKinds("machinelearningservices", {
  Registry: {
    lasting: true,
    fields: {
      ...each(SKU, UNSHOWN),
      ...each(["discoveryUrl", "intellectualPropertyPublisher", "managedResourceGroup", "mlFlowRegistryUri"], PROTECTS),
    },
  },
  Workspace: {
    lasting: true,
    fields: {
      ...each(
        [
          "applicationInsightsReference",
          "associatedWorkspaces",
          "containerRegistryReference",
          "discoveryUrl",
          "hbiWorkspace",
          "hubResourceReference",
          "imageBuildCompute",
        ],
        PROTECTS,
      ),
      "managedNetwork.outboundRules": RESETS,
    },
    errors: { transient: [{ code: "BadRequest", message: /StorageAccountIsNotProvisioned/ }] },
    exports: { keys: { action: "listKeys", names: Object.keys(keysIn({})), fromReply: keysIn } },
  },
  WorkspacesCompute: {
    fields: {
      ...each([...SKU, "properties.virtualMachine.properties.administratorAccount.username"], UNSHOWN),
      ...each(
        ["creationScript", "startupScript"].map(
          (name) => `properties.computeInstance.properties.setupScripts.scripts.${name}.scriptData`,
        ),
        { sensitive: true },
      ),
    },
  },
  WorkspacesConnection: {
    fields: {
      ...each(["category", "target"], PROTECTS),
      ...each(["valueFormat", "properties.none.valueFormat"], UNSHOWN),
      ...each(
        AUTHENTICATIONS.map((name) => `properties.${name}.sharedUserList`),
        RESETS,
      ),
      ...each(["value", ...AUTHENTICATIONS.map((name) => `properties.${name}.value`)], { ...UNSHOWN, sensitive: true }),
    },
  },
});

function keysIn(reply: JsonObject): JsonObject {
  const { username, passwords } = asJsonObject(reply.containerRegistryCredentials);
  return {
    userStorageKey: reply.userStorageKey,
    appInsightsInstrumentationKey: reply.appInsightsInstrumentationKey,
    primaryNotebookAccessKey: getPath(reply, "notebookAccessKeys.primaryAccessKey"),
    secondaryNotebookAccessKey: getPath(reply, "notebookAccessKeys.secondaryAccessKey"),
    containerRegistryUserName: username,
    containerRegistryPassword: itemWith(passwords, "name", "password").value,
    containerRegistryPassword2: itemWith(passwords, "name", "password2").value,
  };
}
