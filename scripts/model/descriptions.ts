/** Turns the SDK's comment on a member into one short sentence, which keeps all CRDs within the size of a Helm release. */

const LONGEST = 160;
const ENTITIES: Record<string, string> = { "&amp;": "and", "&lt;": "", "&gt;": "", "&quot;": '"' };

export function describe(name: string, html: string): string {
  const sentence = shortened(plainWords(firstSentence(html)));
  const isPlain = /^[A-Z].*\w/.test(sentence) && !/\. [A-Z]|^(This parameter|Specifies|Displays)/.test(sentence);
  return isPlain ? sentence : `The ${name.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase()}.`;
}

function firstSentence(html: string): string {
  const [paragraph = ""] = html.replace(/<(note|important)>.*?<\/\1>/gs, "").split("</p>");
  const text = paragraph
    .replace(/<[^>]*>|[<>]/g, "")
    .replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? " ")
    .replace(/\s+/g, " ")
    .trim();
  return /^.*?[.!?](?= [A-Z]|$)/.exec(text)?.[0] ?? text;
}

/** The SDK's comments speak of requests and replies; a CRD's name the value. */
function plainWords(sentence: string): string {
  return sentence
    .replace(/^(\(\w+\)|\[[\w -]+\]|Optional:) /, "")
    .replace(/^(A value that )?(Specifies|Indicates|Determines|Displays|Lists|Contains|Provides|Describes) /i, "")
    .replace(/,? in ISO 8601 date-time format,?/, "")
    .replace(/ that you want to (attach to|use as|set for) /, (_all, verb) =>
      verb === "use as" ? " that is " : " of ",
    )
    .replace(/ (that )?you want to /g, " to ")
    .replace(/\bthe (new|specified) /, "the ")
    .replaceAll("Amazon Web Services", "AWS")
    .replaceAll("Amazon Resource Name (ARN)", "ARN")
    .replace(/^./, (letter) => letter.toUpperCase());
}

/** Drops asides, and then clauses from the end, until it fits. */
function shortened(sentence: string): string {
  let text = sentence.replace(/[\s.:;,!?]+$/, "");
  if (text.length >= LONGEST) text = text.replace(/ \([^)]*\)/g, "");
  if (text.length >= LONGEST)
    text = /^(.*)(,| that| which| when| if| for| to| by) /.exec(text.slice(0, LONGEST))?.[1] ?? "";
  return `${text.replace(/,$/, "")}.`;
}
