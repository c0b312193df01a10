import {
  Composer,
  type CST,
  type Document,
  isMap,
  isNode,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  stringify,
  type YAMLError,
} from "yaml";
import type { Json } from "../support/json.ts";
import { messageOf } from "../support/text.ts";
import { UserError } from "../support/user-error.ts";
import { DEEPEST_INPUT, MOST_ALIASES, MOST_KEYS, TOO_DEEP, TOO_MANY_ALIASES, TOO_MANY_KEYS } from "./limits.ts";
import { KUBECTL_SCALARS } from "./scalars.ts";

export type Path = (string | number)[];

export interface YamlDocument {
  value: Json;
  /** As `FILE:LINE`: where the path is written, or the nearest thing that holds it. */
  locate(path: Path): string;
}

/** Yields one document at a time, read as kubectl reads it. An error never quotes the text, which may hold a secret. */
export function* readYaml(file: string, text: string): Generator<YamlDocument> {
  checkLineEnds(file, text);
  const lines = new LineCounter();
  const at = (offset: number): string => `${file}:${Math.max(lines.linePos(offset).line, 1)}`;
  const composer = new Composer({ schema: "failsafe", customTags: KUBECTL_SCALARS, merge: true, logLevel: "error" });
  for (const document of composer.compose(tokensOf(separated(text), lines, at))) {
    const [error] = document.errors;
    if (error) throw new UserError(`${at(error.pos[0])}: The YAML is broken: ${causeOf(error, text, lines)}`);
    const locate = (path: Path): string => at(offsetOf(document, path));
    yield { value: contentOf(document, locate([])), locate };
  }
}

/** To this parser a lone CR is text. To kubectl it ends a line, but a `---` after it drops the rest of the file. */
function checkLineEnds(file: string, text: string): void {
  const offset = text.search(/\r(?!\n)/);
  if (offset < 0) return;
  const line = text.slice(0, offset).split("\n").length;
  throw new UserError(`${file}:${line}: A line ends in a carriage return alone. Save the file with LF or CRLF`);
}

/** kubectl also takes JSON objects in a row, as jq prints them. No line moves. */
function separated(text: string): string {
  return text.startsWith("{") ? text.replace(/\}(\s*\n)\{/g, "}$1--- {") : text;
}

/** Drives the parser, so that what is past a limit is refused as soon as it is met. */
function* tokensOf(text: string, lines: LineCounter, at: (offset: number) => string): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const excess = excessOf(parser.stack);
    if (excess) throw new UserError(`${at(parser.offset)}: ${excess}`);
  }
  yield* parser.end();
}

function excessOf(stack: CST.Token[]): string | undefined {
  if (stack.length > DEEPEST_INPUT + 2) return TOO_DEEP;
  const top = stack.at(-1);
  const isMapping = top?.type === "block-map" || (top?.type === "flow-collection" && top.start.source === "{");
  return isMapping && top.items.length > MOST_KEYS ? TOO_MANY_KEYS : undefined;
}

/** Text copied from a web page has no-break spaces. They look like YAML's own, so the parser's message would puzzle. */
function causeOf({ pos, message }: YAMLError, text: string, lines: LineCounter): string {
  const line = text.split("\n")[lines.linePos(pos[0]).line - 1] ?? "";
  return /(^|[:-]) *\u00a0/.test(line)
    ? "Replace the line's no-break spaces with plain ones"
    : withoutQuotation(message);
}

function withoutQuotation(message: string): string {
  return message.replace(/: .*/s, "");
}

function contentOf(document: Document, place: string): Json {
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES });
  } catch (error) {
    const message = messageOf(error);
    const cause = /alias count/.test(message) ? TOO_MANY_ALIASES : `The YAML is broken: ${withoutQuotation(message)}`;
    throw new UserError(`${place}: ${cause}`);
  }
}

function offsetOf({ contents, range }: Document, path: Path): number {
  let node: unknown = contents;
  let offset = contents?.range?.[0] ?? range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const marker = pair?.key ?? node;
    offset = (isNode(marker) ? marker.range?.[0] : undefined) ?? offset;
  }
  return offset;
}

/** One document. Whatever kubectl or another reader would not take for text is quoted. */
export function writeYaml(value: unknown): string {
  const options = { version: "1.1", compat: KUBECTL_SCALARS, aliasDuplicateObjects: false, lineWidth: 0 } as const;
  return `---\n${stringify(value, options)}`;
}
