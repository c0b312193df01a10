import type { Settings } from "../../engine/managed-object.ts";
import type { Kind, Tags } from "../../kind/kind.ts";
import { isJsonObject, mapValues, parseJson } from "../../util/json.ts";
import type { KubeObject } from "../../util/object.ts";
import { listSome, quote } from "../../util/text.ts";
import type { Annotations } from "../common/annotations.ts";
import { readIgnoredPaths } from "../common/ignored.ts";
import { readOptions } from "../common/options.ts";
import { type PolicyDefaults, readPolicies } from "../common/policy.ts";
import { ACK } from "./names.ts";
import { expandTags, versionTags } from "./system-tags.ts";

/** The operator's flags that affect how an object is interpreted. */
export interface AckOptions extends PolicyDefaults {
  cluster: string;
  version: string;
  /** The tags that the operator adds to every resource. Their values may contain placeholders. */
  resourceTags: Tags;
  ignoreTagPrefixes: string[];
  crossNamespace: boolean;
  /** The feature gate ResourceAdoption. If it is false, the annotation `adoption-policy` is an error. */
  adoption?: boolean;
}

/**
 * With the feature gate off, ACK would ignore the annotation and create what the user meant to adopt. We fail instead.
 */
const ADOPTION_OFF = {
  adoption: undefined,
  adoptionProblem: `The annotation ${ACK.adoptionPolicy} needs the feature gate ResourceAdoption. Turn that on, or remove the annotation`,
};

export function readSettings(
  kind: Kind,
  object: KubeObject,
  [own, inherited]: [Annotations, Annotations],
  options: AckOptions,
): Settings & { paused: boolean } {
  const kindOptions = readOptions(kind, own);
  const ceded = Object.entries(kindOptions).flatMap(([name, value]) => kind.options?.[name]?.ignores?.(value) ?? []);
  return {
    ...readPolicies(kind, own, inherited, options),
    adoption: readAdoption(own),
    ...readAdoptionFields(kind, own),
    ...(options.adoption === false && own.text(ACK.adoptionPolicy) && ADOPTION_OFF),
    crossNamespace: options.crossNamespace,
    ignoredPaths: [...readIgnoredPaths(kind, own), ...ceded],
    systemTags: expandTags(options.resourceTags, { kind, object, version: options.version }),
    informativeTags: versionTags(options.resourceTags),
    ignoredTagPrefixes: ["aws:", ...options.ignoreTagPrefixes],
    options: kindOptions,
  };
}

/** `adoption-policy` wins over `adopted`, since ACK itself sets `adopted` on whatever it has adopted. */
function readAdoption(own: Annotations): Settings["adoption"] {
  const policy = own.choice(ACK.adoptionPolicy, ["adopt", "adopt-or-create"]);
  const adopted = own.flag(ACK.adopted);
  if (policy) return policy === "adopt" ? "fill" : "upsert";
  return adopted ? "wait" : undefined;
}

function readAdoptionFields(
  { adoptionKeys }: Kind,
  own: Annotations,
): Pick<Settings, "adoptionFields" | "adoptionProblem"> {
  const text = own.text(ACK.adoptionFields);
  if (text === undefined) return {};
  const fields = parseJson(text);
  const expected = `Write a JSON object of strings, with the keys ${adoptionKeys.join(", ")}`;
  if (!isJsonObject(fields) || Object.values(fields).some((value) => typeof value !== "string")) {
    return { adoptionProblem: `The annotation ${ACK.adoptionFields} is malformed: ${quote(text)}. ${expected}` };
  }
  const unknown = Object.keys(fields).filter((key) => !adoptionKeys.includes(key));
  if (unknown.length > 0) {
    return {
      adoptionProblem: `The annotation ${ACK.adoptionFields} has the unknown key ${listSome(unknown.map(quote))}. ${expected}`,
    };
  }
  return Object.keys(fields).length > 0 ? { adoptionFields: mapValues(fields, String) } : {};
}
