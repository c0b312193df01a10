import { asoKinds } from "moorline";

/** The resource providers whose top-level resources publish events. */
const SOURCES =
  /^Microsoft\.(ApiCenter|ApiManagement|AppConfiguration|Cache|Communication|ContainerRegistry|ContainerService|DataBox|DataProtection|Devices|EventHub|HealthcareApis|KeyVault|MachineLearningServices|Maps|Media|Resources|ServiceBus|SignalRService|Storage|Web)\/[^/]+$/i;

const TOPICS = /^Microsoft\.EventGrid\/(topics|domains|domains\/topics)$/i;

export default asoKinds("eventgrid", {
  EventSubscription: { importing: { attachesTo: (type) => SOURCES.test(type) || TOPICS.test(type) } },
  Topic: { exports: { keys: { action: "listKeys", names: ["key1", "key2"] } } },
});
