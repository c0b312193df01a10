import { leavesOf, rootOf } from "../../kind/field.ts";
import { isVersioned } from "../../kind/secrets.ts";
import { canonical, filterEntries, type StringMap } from "../../util/json.ts";
import { digest } from "../../util/text.ts";
import type { ManagedObject, PrivateState } from "../managed-object.ts";
import { actionsOf, type NormalPlan } from "../plan/actions.ts";
import type { PlanInput } from "../plan/input.ts";
import type { Claim, WriteOnlyRecord } from "./claim.ts";

/*
 * A write-only field, such as a password, cannot be read back, so status records the version that was last sent. A
 * crash can lose that status write. So before each call that sends such a field, the claim records the versions that
 * the cloud has whether or not the call lands. After a crash, the other fields are sent again.
 */

/** `purpose` must differ between any two records that follow one another. */
export function writeOnlyRecordOf(
  { uid }: Pick<ManagedObject, "uid">,
  purpose: unknown,
  versions: StringMap,
): WriteOnlyRecord {
  return { id: digest(canonical([purpose, versions])).slice(0, 12), objectUid: uid, versions };
}

/** The private state with the claim's versions, if those are newer. */
export function withWriteOnlyRecord(
  privateState: PrivateState,
  claim: Claim | undefined,
  { uid }: ManagedObject,
): PrivateState {
  const record = claim?.writeOnlyRecord;
  const isNewer = record?.objectUid === uid && record.id !== privateState.writeOnlyRecordId;
  return isNewer ? { ...privateState, writeOnlyVersions: record.versions, writeOnlyRecordId: record.id } : privateState;
}

/**
 * The versions that a create carries. If it is repeated, either request may win, so only the versions common to both
 * count.
 */
export function recordAtCreate(input: PlanInput, repeated: boolean): WriteOnlyRecord | undefined {
  const { kind, managed, resolved, privateState } = input;
  const unreadable = leavesOf(kind.fields).filter(({ field }) => isVersioned(field));
  if (unreadable.length === 0) return undefined;
  const later = unreadable.filter(({ field }) => field.sentAfterCreate?.(resolved.spec)).map(({ path }) => path);
  const isSure = (path: string, version: string): boolean =>
    !later.includes(path) && (!repeated || (privateState.writeOnlyVersions ?? resolved.versions)[path] === version);
  const versions = filterEntries(resolved.versions, isSure);
  return writeOnlyRecordOf(managed, "create", versions);
}

/**
 * On adopting an unmanaged resource, we assume that it has none of the declared values, except those that no update
 * could send.
 */
export function recordAtUpsert({ kind, managed, resolved, token }: PlanInput): WriteOnlyRecord | undefined {
  const unreadable = leavesOf(kind.fields).filter(({ field }) => isVersioned(field));
  if (unreadable.length === 0) return undefined;
  const fixed = unreadable
    .filter(
      ({ path, field }) =>
        field.immutable || !kind.updateGroups.some(({ fieldNames }) => fieldNames.includes(rootOf(path))),
    )
    .map(({ path }) => path);
  return writeOnlyRecordOf(
    managed,
    token,
    filterEntries(resolved.versions, (path) => fixed.includes(path)),
  );
}

/** Removes from the claim's record each version that the plan is about to send, so that a crash leads to a resend. */
export function withUncertainVersions({ managed, resolved }: PlanInput, plan: NormalPlan): NormalPlan {
  const paths = actionsOf(plan).flatMap((action) => (action.type === "update" ? action.paths : []));
  const sending = filterEntries(resolved.versions, (path) => paths.includes(`spec.${path}`));
  const { claim, privateState } = plan;
  if (claim === undefined || privateState?.writeOnlyVersions === undefined || Object.keys(sending).length === 0)
    return plan;
  const sure = filterEntries(privateState.writeOnlyVersions, (path) => !(path in sending));
  return { ...plan, claim: { ...claim, writeOnlyRecord: writeOnlyRecordOf(managed, sending, sure) } };
}
