import { type ArmUpdate, arm, asJsonObject, asoKinds, filterEntries, isEmpty, type JsonObject } from "moorline";

const { accessKeys, each, PROTECTS, UNSHOWN } = arm;

export default asoKinds("notificationhubs", {
  Namespace: {
    lasting: true,
    fields: { "properties.namespaceType": PROTECTS, "sku.capacity": UNSHOWN },
    exports: { keys: accessKeys("authorizationRules/RootManageSharedAccessKey/listKeys") },
  },
  NotificationHub: {
    // It holds the registrations of devices.
    lasting: true,
    fields: each(["sku.capacity", "sku.family", "sku.name", "sku.size", "sku.tier"], UNSHOWN),
    completeUpdate: withCredentials,
    exports: { keys: accessKeys("authorizationRules/DefaultFullSharedAccessSignature/listKeys") },
  },
});

/** A reply lacks the credentials of the push services, and a PUT deletes those that it does not have. */
async function withCredentials(body: JsonObject, { api, resource }: ArmUpdate): Promise<JsonObject> {
  const { body: live } = await api.post({ ...resource, path: `${resource.path}/pnsCredentials` });
  const own = asJsonObject(body.properties);
  const missing = filterEntries(
    asJsonObject(live.properties),
    (name) => name.endsWith("Credential") && isEmpty(own[name]),
  );
  return { ...body, properties: { ...own, ...missing } };
}
