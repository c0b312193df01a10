import {
  type ArmUpdate,
  arm,
  asJsonObject,
  filterEntries,
  getPath,
  type Json,
  type JsonObject,
  type KindFacts,
  withPath,
} from "moorline";

const { CREATE_ONLY, each, lowerCase, PROTECTS, SENSITIVE, UNSHOWN } = arm;

const SETTINGS = "properties.customProperties";

export const service: KindFacts = {
  lasting: true,
  fields: {
    ...each(["certificates.encodedCertificate", "hostnameConfigurations.encodedCertificate"], {
      ...UNSHOWN,
      ...SENSITIVE,
    }),
    customProperties: { ...PROTECTS, satisfiedBy: hasSettings },
    restore: CREATE_ONLY,
  },
  completeUpdate,
};

/** Azure lists each protocol's setting, whether or not it is declared. */
function hasSettings(declared: Json, observed: Json): boolean {
  const live = asJsonObject(observed);
  return Object.entries(asJsonObject(declared)).every(
    ([name, value]) => lowerCase(value ?? "") === lowerCase(live[name] ?? ""),
  );
}

/** A PUT turns on again each cipher that it does not mention. */
function completeUpdate(body: JsonObject, { reply }: ArmUpdate): JsonObject {
  const off = filterEntries(
    asJsonObject(getPath(reply, SETTINGS)),
    (_name, value) => lowerCase(value ?? "") === "false",
  );
  const settings = { ...off, ...asJsonObject(getPath(body, SETTINGS)) };
  return Object.keys(settings).length > 0 ? withPath(body, SETTINGS, settings) : body;
}
