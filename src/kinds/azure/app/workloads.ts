/* Container apps and jobs. */

import {
  type ArmRules,
  type ArmUpdate,
  arm,
  asJsonObject,
  asList,
  type FieldFacts,
  getPath,
  type Json,
  type JsonObject,
  type KindFacts,
  withPath,
} from "moorline";

const { each, hasValue, itemWith, OFF, ORDERED, PROTECTS, RESETS, withoutProperties } = arm;

const SECRETS = "properties.configuration.secrets";
const DEFAULT_CORES = 0.5;

const IN_ENVIRONMENT: KindFacts = { errors: { transient: ["ManagedEnvironmentNotProvisioned"] } };

const COMMON: FieldFacts = {
  // Azure refuses to remove one of these while the template uses it.
  ...each(["configuration.registries", "template.volumes"], RESETS),
  environmentReference: PROTECTS,
  "template.containers": { ...PROTECTS, itemKey: "name" },
  "template.containers.resources": {
    protects: (live) => Number(asJsonObject(live).cpu) > DEFAULT_CORES,
    loweredBy: "the resources that it should have",
  },
  "template.initContainers": ORDERED,
};

export const containerApp: KindFacts = {
  ...IN_ENVIRONMENT,
  fields: {
    ...COMMON,
    ...each(["configuration.ingress.allowInsecure", "configuration.ingress.external"], { ...OFF, ...RESETS }),
    ...each(["managedByReference", "managedEnvironmentReference"], PROTECTS),
    "configuration.ingress.additionalPortMappings": RESETS,
    "configuration.ingress.corsPolicy": { ...RESETS, atomic: true },
    "configuration.ingress.targetPort": { protects: (_live, declared) => hasIngress(declared) },
    // Each change of the template makes a revision, whose suffix must be new.
    "template.revisionSuffix": { supersededBy: ["template"] },
  },
  completeUpdate: (body, update) => withSecrets(withoutRemovedIngress(body, update), update),
};

export const job: KindFacts = {
  ...IN_ENVIRONMENT,
  fields: {
    ...COMMON,
    ...triggerOf("event"),
    ...triggerOf("manual"),
    ...triggerOf("schedule"),
  },
  completeUpdate: withSecrets,
};

function triggerOf(type: string): FieldFacts {
  const protects: ArmRules["protects"] = (_live, declared) => hasValue(declared, "configuration.triggerType", type);
  return { [`configuration.${type}TriggerConfig`]: { supersededBy: ["configuration.triggerType"], protects } };
}

function hasIngress(spec: JsonObject): boolean {
  return getPath(spec, "configuration.ingress") !== undefined;
}

/** The members that Azure has filled in would keep the app reachable. */
function withoutRemovedIngress(body: JsonObject, { declared, paths }: ArmUpdate): JsonObject {
  const isRemoved = !hasIngress(declared) && paths.includes("configuration.ingress.targetPort");
  return isRemoved ? withoutProperties(body, "configuration.ingress") : body;
}

/** A reply has only the names of secrets, and Azure refuses a secret that has neither a value nor a vault's URL. */
async function withSecrets(body: JsonObject, { api, resource }: ArmUpdate): Promise<JsonObject> {
  const secrets = asList(getPath(body, SECRETS)).map(asJsonObject);
  if (secrets.every(isComplete)) return body;
  const { body: listed } = await api.post({ ...resource, path: `${resource.path}/listSecrets` });
  const complete = (secret: JsonObject): Json =>
    isComplete(secret) ? secret : { ...secret, value: itemWith(listed.value, "name", String(secret.name)).value };
  return withPath(body, SECRETS, secrets.map(complete));
}

function isComplete({ value, keyVaultUrl }: JsonObject): boolean {
  return Boolean(value || keyVaultUrl);
}
