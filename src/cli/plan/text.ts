import type { FieldChange } from "../../engine/preview/fields.ts";
import type { PreviewAction } from "../../engine/preview/result.ts";
import { describeObject } from "../../util/object.ts";
import { printable, sentence } from "../../util/text.ts";
import type { Style, Terminal } from "../terminal.ts";
import { type Change, noteworthy, type Report, remarkOn, showValue, summaryOf } from "./report.ts";

const LOOKS: Record<PreviewAction, [sign: string, style: Style]> = {
  create: ["+", "green"],
  adopt: [">", "cyan"],
  update: ["~", "yellow"],
  delete: ["-", "red"],
  none: ["=", "dim"],
  blocked: ["!", "magenta"],
};

/** Longer values go on two lines, one above the other. */
const MAX_INLINE = 80;

export function renderText(report: Report, paint: Terminal["paint"]): string {
  const paintText: Terminal["paint"] = (style, text) => paint(style, printable(text));
  const blocks = noteworthy(report).map((change) => linesOf(change, paintText).join("\n"));
  const notes = report.notes.map((note) => paintText("dim", `Note: ${sentence(note)}`));
  return `${[...blocks, [paint("bold", summaryOf(report)), ...notes].join("\n")].join("\n\n")}\n`;
}

function linesOf(change: Change, paint: Terminal["paint"]): string[] {
  const { action, fields, reason, notes = [] } = change;
  const [sign, style] = LOOKS[action];
  const details = [
    ...(reason ? [printable(reason)] : []),
    ...fields.flatMap((field) => fieldLines(field, action, paint)),
    ...notes.map((note) => paint("dim", sentence(note))),
  ];
  return [
    `${paint(style, `${sign} ${action}`)} ${paint("bold", describeObject(change))}${remarkOn(change)}`,
    ...details.map((line) => `    ${line}`),
  ];
}

function fieldLines({ path, from, to }: FieldChange, action: PreviewAction, paint: Terminal["paint"]): string[] {
  const [label, before, after] = [`${printable(path)}:`, showValue(from), showValue(to)];
  if (action === "create") return [`${label} ${paint("green", after)}`];
  if (before.length + after.length <= MAX_INLINE)
    return [`${label} ${paint("red", before)} -> ${paint("green", after)}`];
  return [label, paint("red", `  - ${before}`), paint("green", `  + ${after}`)];
}
