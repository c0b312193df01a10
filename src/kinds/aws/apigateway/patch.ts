/* Turns a change into the patch operations that every update of a REST API takes. Pure. */
import type { PatchOperation } from "@aws-sdk/client-api-gateway";
import { type AwsChange, differenceOf } from "moorline";

/** The operations that turn the live value at a path into the wanted one. */
export type Patcher = (path: string, wanted: unknown, live: unknown) => PatchOperation[];

/** An operation without a value unsets the path. */
export const scalar: Patcher = (path, wanted, live) =>
  String(wanted ?? "") === String(live ?? "")
    ? []
    : [{ op: "replace", path, value: wanted === undefined ? undefined : String(wanted) }];

/** A map whose new entries take `add`. */
export const entries = entriesAddedBy("add");

/** A map of stage variables, which refuses `add`. */
export const variables = entriesAddedBy("replace");

/** A list whose operations have the item as their value. */
export const itemsByValue = itemsAt((path, value) => ({ path, value }));

/** A list whose operations have the item in their path. */
export const itemsByPath = itemsAt((path, item) => ({ path: below(path, item) }));

/** An object. A member that `patchers` lacks is a scalar. */
export function members(patchers: Record<string, Patcher> = {}): Patcher {
  return (path, wanted, live) =>
    Object.entries(Object(wanted)).flatMap(([name, value]) =>
      (patchers[name] ?? scalar)(below(path, name), value, Object(live)[name]),
    );
}

/** For an update's `input`. It needs a patcher only for each field that is no scalar under its own name. */
export function patch<Spec>(patchers: { [Name in keyof Spec]?: Patcher } = {}): (change: AwsChange<Spec>) => object {
  const patchAll = members(patchers as Record<string, Patcher>);
  return ({ changed, observed }) => ({ patchOperations: patchAll("", changed, observed) });
}

function entriesAddedBy(op: "add" | "replace"): Patcher {
  return (path, wanted, live) => {
    const [own, present] = [new Map(Object.entries(Object(wanted))), new Map(Object.entries(Object(live)))];
    const written = [...own].filter(([key, value]) => !present.has(key) || (present.get(key) ?? "") !== value);
    const removed = [...present.keys()].filter((key) => !own.has(key));
    return [
      ...written.map(([key, value]) => ({
        op: present.has(key) ? ("replace" as const) : op,
        path: below(path, key),
        value: String(value),
      })),
      ...removed.map((key) => ({ op: "remove" as const, path: below(path, key) })),
    ];
  };
}

function itemsAt(locate: (path: string, item: string) => PatchOperation): Patcher {
  return (path, wanted, live) => {
    const { added, removed } = differenceOf(wanted as string[] | undefined, live as string[] | undefined);
    return [
      ...added.map((item) => ({ op: "add" as const, ...locate(path, item) })),
      ...removed.map((item) => ({ op: "remove" as const, ...locate(path, item) })),
    ];
  };
}

/** Extends a JSON Pointer. */
function below(path: string, key: string): string {
  return `${path}/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}
