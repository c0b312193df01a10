export function code(text: string): string {
  return `\`${text}\``;
}

/** Text that must not be read as markup. */
export function plain(text: string = ""): string {
  return text.replace(/[\\`*_<[\]]/g, "\\$&");
}

/** Padded as the formatter would pad it. Empty if there are no rows. */
export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const body = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  const widths = headings.map((_, column) =>
    Math.max(...[headings, ...body].map((cells) => cells[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [headings, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}

/** A table without the columns that have no text. */
export function denseTable(headings: string[], rows: string[][]): string {
  const isUsed = (_cell: string, column: number): boolean => rows.some((cells) => cells[column]);
  return table(
    headings.filter(isUsed),
    rows.map((cells) => cells.filter(isUsed)),
  );
}

export function bullets(facts: (string | false | undefined)[]): string {
  return facts.flatMap((fact) => (fact ? `- ${fact}` : [])).join("\n");
}

export function paragraphs(...parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}

/** Empty if it has no body. */
export function section(title: string, ...parts: string[]): string {
  const body = paragraphs(...parts);
  return body && `## ${title}\n\n${body}`;
}

/** Replaces what lies between `<!-- generated: NAME -->` and the next `<!-- end -->`. */
export function withBlock(page: string, name: string, text: string): string {
  const block = new RegExp(`(<!-- generated: ${name} -->\n).*?(<!-- end -->)`, "s");
  if (!block.test(page)) throw new Error(`The page has lost the markers of its generated block "${name}"`);
  return page.replace(block, (_all: string, start: string, end: string) => `${start}\n${text}\n\n${end}`);
}
