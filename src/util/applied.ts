import { asJsonObject, asList, isJsonObject, type Json, type JsonObject, parseJson } from "./json.ts";
import type { KubeObject } from "./object.ts";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** The field managers of Moorline, ACK and ASO. */
const OPERATORS = ["moorline", "controller", "aso-controller"];

/**
 * The fields that earlier applies own, which the next apply removes unless it declares them again. Only the keys of the
 * result matter.
 */
export function appliedFields({ metadata }: KubeObject): JsonObject {
  const lastApplied = parseJson(metadata.annotations?.[LAST_APPLIED] ?? "");
  const managers = asList(asJsonObject(metadata).managedFields).map(asJsonObject);
  const authors = authorsAmong(managers, isJsonObject(lastApplied)).map(({ fieldsV1 }) =>
    namesIn(asJsonObject(fieldsV1)),
  );
  return authors.reduce((all, own) => applyOver(all, {}, own), asJsonObject(lastApplied));
}

/**
 * The field managers that stand for the manifest: those that applied spec or data. If nothing was ever applied, as with
 * Helm or `kubectl create`, every manager but the operators.
 */
function authorsAmong(managers: JsonObject[], wasAppliedByClient: boolean): JsonObject[] {
  const appliers = managers.filter(({ operation }) => operation === "Apply");
  const ofContent = appliers.filter(
    ({ fieldsV1 }) => asJsonObject(fieldsV1)["f:spec"] ?? asJsonObject(fieldsV1)["f:data"],
  );
  if (ofContent.length > 0 || wasAppliedByClient) return ofContent;
  return managers.filter(({ manager }) => !OPERATORS.includes(String(manager)));
}

/**
 * The version that the object's manifest is written in: that of the last write by the manager which owns most of the
 * spec. So `kubectl edit`, which uses the server's preferred version, does not change it. Nothing is returned if that
 * manager gives ASO's `spec.originalVersion` itself, as a restore from a backup does.
 */
export function appliedVersion({ metadata }: KubeObject): string | undefined {
  const managers = asList(asJsonObject(metadata).managedFields).map(asJsonObject);
  const entries = authorsAmong(managers, false).sort((one, other) =>
    String(one.time).localeCompare(String(other.time)),
  );
  const specOf = ({ fieldsV1 }: JsonObject): string[] => Object.keys(asJsonObject(asJsonObject(fieldsV1)["f:spec"]));
  const author = entries.toSorted((one, other) => specOf(one).length - specOf(other).length).at(-1);
  const own = entries.filter(({ manager }) => manager === author?.manager);
  const owned = own.flatMap(specOf);
  if (owned.length === 0 || owned.includes("f:originalVersion")) return undefined;
  return String(own.at(-1)?.apiVersion).split("/").at(-1);
}

function namesIn(fieldSet: JsonObject): JsonObject {
  const members = Object.entries(fieldSet).filter(([key]) => key.startsWith("f:"));
  return Object.fromEntries(members.map(([key, inner]) => [key.slice("f:".length), namesIn(asJsonObject(inner))]));
}

/** What an apply leaves: the declared fields, and those of the stored ones that no earlier apply set. */
export function applyOver(stored: JsonObject, earlier: JsonObject, declared: JsonObject): JsonObject {
  const names = new Set([...Object.keys(stored), ...Object.keys(declared)]);
  const entries = [...names].map((name) => [name, applyValue(stored[name], earlier[name], declared[name])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function applyValue(stored: Json | undefined, earlier: Json | undefined, declared: Json | undefined): Json | undefined {
  if (isJsonObject(declared)) return applyOver(asJsonObject(stored), asJsonObject(earlier), declared);
  if (declared !== undefined) return declared ?? undefined;
  if (earlier === undefined) return stored;
  const rest = applyOver(asJsonObject(stored), asJsonObject(earlier), {});
  return Object.keys(rest).length > 0 ? rest : undefined;
}
