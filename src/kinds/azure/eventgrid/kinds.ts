import { type ArmUpdate, arm, asoKinds, getPath, type JsonObject, withPath } from "moorline";

const { hasValue, PROTECTS } = arm;

/** The resource providers whose top-level resources publish events. */
const SOURCES =
  /^Microsoft\.(ApiCenter|ApiManagement|AppConfiguration|Cache|Communication|ContainerRegistry|ContainerService|DataBox|DataProtection|Devices|EventHub|HealthcareApis|KeyVault|MachineLearningServices|Maps|Media|Resources|ServiceBus|SignalRService|Storage|Web)\/[^/]+$/i;

const TOPICS = /^Microsoft\.EventGrid\/(topics|domains|domains\/topics)$/i;

export default asoKinds("eventgrid", {
  EventSubscription: {
    fields: { destination: PROTECTS },
    completeUpdate: withWebhookUrl,
    importing: { attachesTo: (type) => SOURCES.test(type) || TOPICS.test(type) },
  },
  Topic: { exports: { keys: { action: "listKeys", names: ["key1", "key2"] } } },
});

/** A reply has a webhook's URL only up to its query, which may hold a key, and a PUT needs all of it. */
async function withWebhookUrl(body: JsonObject, { api, resource }: ArmUpdate): Promise<JsonObject> {
  const path = "properties.destination.properties.endpointUrl";
  if (!hasValue(body, "properties.destination.endpointType", "WebHook") || getPath(body, path)) return body;
  const { body: full } = await api.post({ ...resource, path: `${resource.path}/getFullUrl` });
  return withPath(body, path, full.endpointUrl);
}
