import { explain } from "../../dialects/common/conditions.ts";
import { type FieldChange, UNKNOWN, UNREADABLE } from "../../engine/preview/fields.ts";
import { ACTIONS, type PreviewAction } from "../../engine/preview/result.ts";
import { SENSITIVE } from "../../kind/secrets.ts";
import type { Planned } from "../../offline/plan/planner.ts";
import type { Expansion } from "../../providers/aws/offline/adopted-resources.ts";
import type { Json } from "../../util/json.ts";

/** One item of `-o json`. */
export interface Change {
  group: string;
  kind: string;
  namespace: string;
  name: string;
  action: PreviewAction;
  /** The object is paused. `action` and `fields` show what would happen once it is resumed. */
  paused?: true;
  fields: FieldChange[];
  /** Why the object is blocked, and the remedy. */
  reason?: string;
  notes?: string[];
}

export interface Report {
  changes: Change[];
  notes: string[];
}

const UNTAGGED = "This kind has no owner tag, so only a cluster can show that the resource is already this object's";

export function reportOf(
  planned: Planned[],
  adoptions: Expansion["blocked"],
  notes: string[],
  withoutCluster: boolean,
): Report {
  const changes = planned.map(({ item: { managed, registered }, preview }): Change => {
    const { group, kind, namespace, name } = managed;
    const { action, fields, obstacle } = preview;
    const mayBeOurs = withoutCluster && !registered.kind.tagging && obstacle?.reason === "AlreadyExists";
    const own = [...preview.notes, ...(mayBeOurs ? [UNTAGGED] : [])];
    const paused = managed.suspended?.state === "paused" || undefined;
    const reason = obstacle && explain(obstacle);
    return { group, kind, namespace, name, action, paused, fields, reason, notes: own.length > 0 ? own : undefined };
  });
  for (const {
    name: { group, kind, namespace, name },
    obstacle,
  } of adoptions)
    changes.push({ group, kind, namespace, name, action: "blocked", fields: [], reason: explain(obstacle) });
  return { changes, notes };
}

export function exitCodeOf({ changes }: Report): number {
  if (changes.some(({ action }) => action === "blocked")) return 1;
  return changes.some(({ action }) => action !== "none") ? 2 : 0;
}

const COUNTED: Record<PreviewAction, string> = {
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
  const counted = `${exitCodeOf(report) === 0 ? "No changes" : "Plan"}: ${parts.join(", ") || "there is no object to plan"}.`;
  const paused = report.changes.filter((each) => each.paused).length;
  return paused > 0 ? `${counted} ${paused} paused, and planned as if resumed.` : counted;
}

/** The changes that the text and Markdown reports show: all but unchanged objects without a note. */
export function noteworthy({ changes }: Report): Change[] {
  return changes.filter(({ action, paused, notes }) => action !== "none" || paused || notes);
}

/** The text that follows an object's name in a report. */
export function remarkOn({ paused, action }: Change): string {
  if (!paused) return "";
  return action === "none" ? " (paused)" : " (paused: only once it is resumed)";
}

export function showValue(value: Json): string {
  if (value === null) return "(none)";
  return value === UNKNOWN || value === SENSITIVE || value === UNREADABLE ? value : JSON.stringify(value);
}
