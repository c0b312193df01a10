import { type Result, retryable, terminal } from "../../engine/result.ts";
import { getPath, nonEmptyString } from "../../util/json.ts";
import { isNamespaceName, type KubeObject, type ObjectName } from "../../util/object.ts";
import { quote } from "../../util/text.ts";
import { howToShare } from "../common/sharing.ts";

/** A key of a ConfigMap or Secret. */
export interface Destination extends ObjectName {
  kind: "ConfigMap" | "Secret";
  key: string;
}

export interface FieldExport {
  source: ObjectName;
  path: string;
  destination: Destination;
}

export function readFieldExport({ metadata: { namespace = "", name }, spec = {} }: KubeObject): FieldExport {
  const text = (path: string): string => nonEmptyString(getPath(spec, path))?.trim() ?? "";
  return {
    source: {
      group: text("from.resource.group"),
      kind: text("from.resource.kind"),
      namespace,
      name: text("from.resource.name"),
    },
    path: text("from.path"),
    destination: {
      group: "",
      kind: text("to.kind") === "secret" ? "Secret" : "ConfigMap",
      namespace: text("to.namespace") || namespace,
      name: text("to.name"),
      key: text("to.key") || `${namespace}.${name}`,
    },
  };
}

/**
 * Whether objects of the namespace `from` may write to the namespace `into`. An error if that Namespace cannot be read.
 */
export type MayCross = (from: string, into: string) => Promise<boolean | Error>;

export async function destinationProblem(
  { source, destination }: FieldExport,
  mayCross: MayCross,
): Promise<Result | undefined> {
  const { key, namespace } = destination;
  if (!isKeyName(key))
    return terminal(
      "KeyInvalid",
      `${quote(key)} cannot be a key`,
      "Set spec.to.key to at most 253 letters, digits and any of -_.",
    );
  return namespaceProblem("spec.to.namespace", namespace, source.namespace, mayCross);
}

export function isKeyName(key: string): boolean {
  return /^[\w.-]{1,253}$/.test(key) && !/^\.(\.|$)/.test(key);
}

/** Why an object in the namespace `own` may not write to the one that its `field` names. */
export async function namespaceProblem(
  field: string,
  named: string,
  own: string,
  mayCross: MayCross,
): Promise<Result | undefined> {
  if (!isNamespaceName(named))
    return terminal("NamespaceInvalid", `${quote(named)} is not a namespace's name`, `Fix ${field}`);
  const allowed = named === own || (await mayCross(own, named));
  if (allowed === true) return undefined;
  const remedy = `Remove it, or ${howToShare(named, own)}`;
  if (allowed === false)
    return terminal("CrossNamespace", `${field} names the namespace ${named}, which is not shared with ${own}`, remedy);
  // Rechecked on a timer, since no watch event arrives for a Namespace that this process does not serve.
  const cause = `${field} names the Namespace ${named}, which cannot be read: ${allowed.message}`;
  return { ...retryable("NamespaceUnreadable", cause, remedy), recheck: true };
}
