/* The kinds that make up an API: its definition, policies, backends and named values. */

import { type ArmUpdate, arm, getPath, type Json, type JsonObject, type KindFacts, withPath } from "moorline";

const { CREATE_ONLY, each, isChanged, ON, oneOf, PROTECTS, SENSITIVE, UNSHOWN, withoutProperties, yieldsTo } = arm;

/** What Azure imports an API's operations from. It keeps none of it. */
const IMPORTED = ["format", "value", "wsdlSelector", "translateRequiredQueryParameters", "apiType"];

export const definition: KindFacts = {
  fields: {
    ...each(["apiRevision", "isCurrent", "serviceUrl"], PROTECTS),
    ...each(
      [
        "apiType",
        "format",
        "translateRequiredQueryParameters",
        "wsdlSelector.wsdlEndpointName",
        "wsdlSelector.wsdlServiceName",
      ],
      UNSHOWN,
    ),
    path: { ...PROTECTS, normalize: (path) => String(path).replace(/^\/|\/$/g, "") },
    sourceApiReference: CREATE_ONLY,
    subscriptionRequired: ON,
    type: { ...UNSHOWN, ...PROTECTS },
    value: { writeOnly: true },
  },
  completeUpdate: withoutRepeatedImport,
};

/** An import replaces the API's operations, and so is repeated only when its source changes, or to repair a failure. */
function withoutRepeatedImport(body: JsonObject, update: ArmUpdate): JsonObject {
  const isSame = update.paths.length > 0 && !IMPORTED.some((field) => isChanged(update, field));
  return isSame ? withoutProperties(body, ...IMPORTED) : body;
}

/** Whatever the format of a policy, Azure shows it as XML: fetched from its link, escaped, and indented anew. */
export const policy: KindFacts = {
  fields: {
    format: { satisfiedBy: (_declared, observed) => observed === null || observed === "xml" },
    value: { ...PROTECTS, normalize: normalizeXml, satisfiedBy: (declared) => /^https?:/.test(String(declared)) },
  },
};

const ENTITIES: Record<string, string> = { "&quot;": '"', "&lt;": "<", "&gt;": ">", "&amp;": "&" };

function normalizeXml(xml: Json): string {
  return String(xml)
    .replace(/&(quot|lt|gt|amp);/g, (entity) => ENTITIES[entity] ?? entity)
    .replace(/>\s+</g, "><")
    .replace(/(?<!\s)\s+\/>/g, "/>")
    .trim();
}

export const backend: KindFacts = {
  fields: {
    ...each(["circuitBreaker", "properties", "proxy", "type"], PROTECTS),
    ...each(["credentials.authorization.parameter", "credentials.header", "credentials.query"], SENSITIVE),
    ...each(["tls.validateCertificateChain", "tls.validateCertificateName"], ON),
    ...oneOf("credentials.certificate", "credentials.certificateIds"),
  },
};

export const namedValue: KindFacts = {
  fields: {
    keyVault: yieldsTo("value"),
    value: { ...yieldsTo("keyVault"), ...UNSHOWN, ...SENSITIVE },
  },
  completeUpdate: withSecretValue,
};

/** A reply lacks a secret value, and a PUT needs it. */
async function withSecretValue(body: JsonObject, { api, resource }: ArmUpdate): Promise<JsonObject> {
  if (getPath(body, "properties.value") || getPath(body, "properties.keyVault")) return body;
  const { body: listed } = await api.post({ ...resource, path: `${resource.path}/listValue` });
  return withPath(body, "properties.value", listed.value);
}
