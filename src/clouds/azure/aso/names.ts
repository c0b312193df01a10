/* ASO's default names for the kinds whose names are GUIDs. One manifest must give the same name under either operator. */

import { v5 } from "uuid";
import { asJsonObject, getPath, nonEmptyString } from "../../../util/json.ts";
import type { GroupKind } from "../../../util/object.ts";
import { sameName } from "../id.ts";
import type { ArmKind } from "../kind.ts";

/** ASO's UUID namespace. */
const NAMES = "9a329043-7ad7-4b1c-812f-9c7a93d6392a";

/** ASO uses an object's name as it is if that is a UUID, with or without hyphens. */
const UUID = /^([0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32})$/i;

/**
 * `owner` is the kind that `spec.owner.name` refers to, if it is fixed. A "random" name is derived from the object's
 * UID, so that a retry after a crash cannot create a second resource.
 */
export function guidName({ group, kind }: GroupKind, owner?: GroupKind): ArmKind["defaultName"] {
  return ({ metadata: { namespace, name, uid }, spec = {} }, version) => {
    if (sameName(String(getPath(spec, "operatorSpec.namingConvention")), "random")) return v5(uid, NAMES);
    if (UUID.test(name)) return name;
    const declared = asJsonObject(spec.owner);
    const named = { group: "", kind: "", name: "", ...declared, ...(declared.name !== undefined && owner) };
    // Only the versions that are spelt `vDATE` put an owner's id into the seed.
    const id = version.startsWith("v1") ? undefined : nonEmptyString(declared.armId);
    const scope = id ?? `${named.group}/${named.kind}:${namespace}/${named.name}`;
    return v5(`${scope}:${kind}/${group}:${namespace}/${name}`, NAMES);
  };
}
