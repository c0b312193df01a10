import { explain } from "../../dialects/common/conditions.ts";
import { ACTIONS, type Action } from "../../engine/preview.ts";
import { type FieldChange, SENSITIVE, UNKNOWN, UNREADABLE } from "../../engine/preview-fields.ts";
import type { Json } from "../../support/json.ts";
import type { Planned } from "../../survey/planner.ts";

/** One item of `-o json`. */
export interface Change {
  group: string;
  kind: string;
  namespace: string;
  name: string;
  action: Action;
  fields: FieldChange[];
  /** Why it is blocked, and the remedy. */
  reason?: string;
  notes?: string[];
}

export interface Report {
  changes: Change[];
  notes: string[];
}

const UNTAGGED = "This kind has no owner tag, so only a cluster can show that the resource is already this object's";

export function reportOf(planned: Planned[], notes: string[], withoutCluster: boolean): Report {
  const changes = planned.map(({ actor: { subject, binding }, preview }): Change => {
    const { group, kind, namespace, name } = subject;
    const { action, fields, obstacle } = preview;
    const mayBeOurs = withoutCluster && !binding.kind.tagging && obstacle?.reason === "AlreadyExists";
    const own = [...preview.notes, ...(mayBeOurs ? [UNTAGGED] : [])];
    const reason = obstacle && explain(obstacle);
    return { group, kind, namespace, name, action, fields, reason, notes: own.length > 0 ? own : undefined };
  });
  return { changes, notes };
}

export function exitCodeOf({ changes }: Report): number {
  if (changes.some(({ action }) => action === "blocked")) return 1;
  return changes.some(({ action }) => action !== "none") ? 2 : 0;
}

const COUNTED: Record<Action, string> = {
  create: "to create",
  adopt: "to adopt",
  update: "to update",
  delete: "to delete",
  none: "unchanged",
  blocked: "blocked",
};

export function summaryOf(report: Report): string {
  const counts = ACTIONS.map(
    (action) => [report.changes.filter((each) => each.action === action).length, action] as const,
  );
  const parts = counts.flatMap(([count, action]) => (count > 0 ? [`${count} ${COUNTED[action]}`] : []));
  return `${exitCodeOf(report) === 0 ? "No changes" : "Plan"}: ${parts.join(", ") || "there is no object to plan"}.`;
}

/** People are not shown an object of which there is nothing to say. */
export function noteworthy({ changes }: Report): Change[] {
  return changes.filter(({ action, notes }) => action !== "none" || notes);
}

export function showValue(value: Json): string {
  if (value === null) return "(none)";
  return value === UNKNOWN || value === SENSITIVE || value === UNREADABLE ? value : JSON.stringify(value);
}
