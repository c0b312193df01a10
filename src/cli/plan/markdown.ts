import { describeObject } from "../../util/object.ts";
import { printable, sentence } from "../../util/text.ts";
import { type Change, noteworthy, type Report, remarkOn, showValue, summaryOf } from "./report.ts";

/**
 * For a pull request comment. Text from users or the cloud goes only into code blocks, where it cannot format or
 * @-mention.
 */
export function renderMarkdown(report: Report): string {
  const notes = report.notes.length > 0 ? [fenced("text", report.notes.map(sentence))] : [];
  return `${[`### ${summaryOf(report)}`, ...noteworthy(report).flatMap(blocksOf), ...notes].join("\n\n")}\n`;
}

function blocksOf(change: Change): string[] {
  const { action, fields, reason, notes = [] } = change;
  const lines = [
    ...(reason ? [`! ${reason}`] : []),
    ...fields.flatMap(({ path, from, to }) => [
      ...(from === null ? [] : [`- ${path}: ${showValue(from)}`]),
      ...(to === null ? [] : [`+ ${path}: ${showValue(to)}`]),
    ]),
    ...notes.map((note) => `# ${sentence(note)}`),
  ];
  return [
    `**${action}** \`${describeObject(change)}\`${remarkOn(change)}`,
    ...(lines.length > 0 ? [fenced("diff", lines)] : []),
  ];
}

/** No line can close the fence early: line breaks are escaped, and no line starts with a backtick. */
function fenced(language: string, lines: string[]): string {
  return [`\`\`\`${language}`, ...lines.map(printable), "```"].join("\n");
}
