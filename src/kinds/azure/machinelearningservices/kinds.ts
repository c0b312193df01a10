import { arm, asJsonObject, asoKinds, getPath, type JsonObject } from "moorline";

const { itemWith } = arm;

export default asoKinds("machinelearningservices", {
  Registry: { lasting: true },
  Workspace: {
    lasting: true,
    errors: { transient: [{ code: "BadRequest", message: /StorageAccountIsNotProvisioned/ }] },
    exports: { keys: { action: "listKeys", names: Object.keys(keysIn({})), fromReply: keysIn } },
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
