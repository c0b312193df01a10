import { arm, asJsonObject, asoKinds, getPath, type JsonObject } from "moorline";

const { each, itemWith, UNSHOWN } = arm;

const SKU = ["capacity", "family", "name", "size", "tier"].map((name) => `sku.${name}`);

export default asoKinds("machinelearningservices", {
  Registry: { lasting: true, fields: each(SKU, UNSHOWN) },
  Workspace: {
    lasting: true,
    errors: { transient: [{ code: "BadRequest", message: /StorageAccountIsNotProvisioned/ }] },
    exports: { keys: { action: "listKeys", names: Object.keys(keysIn({})), fromReply: keysIn } },
  },
  WorkspacesCompute: {
    fields: each([...SKU, "properties.virtualMachine.properties.administratorAccount.username"], UNSHOWN),
  },
  WorkspacesConnection: {
    fields: each(["value", "valueFormat", "properties.none.value", "properties.none.valueFormat"], UNSHOWN),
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
