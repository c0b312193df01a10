/* ACK has a job's overrides as YAML in a string, under the API's names in any letter case. */
import { checkNesting, checkSize, isJsonObject, type Json, MAX_DOCUMENT_BYTES, mapValues, quote } from "moorline";
// biome-ignore lint/style/noRestrictedImports: few kinds read YAML, so the public API does not load the parser.
import { parse } from "yaml";

/** Every member of the API's `ConfigurationOverrides`, at any depth. */
const MEMBERS = `allowAWSToRetainLogs applicationConfiguration classification cloudWatchMonitoringConfiguration
  configurations containerLogRotationConfiguration encryptionKeyArn logGroupName logStreamNamePrefix logUri managedLogs
  maxFilesToKeep monitoringConfiguration persistentAppUI properties rotationSize s3MonitoringConfiguration`.split(
  /\s+/,
);

export const overridesText = {
  validate: (text: Json): string | undefined =>
    checkSize(String(text), MAX_DOCUMENT_BYTES) ?? checkOverrides(String(text)),
  text: {
    parse: (text: string): unknown => inApiNames(parseYaml(text), []),
    format: (overrides: unknown): string => JSON.stringify(overrides),
  },
};

/** Scalars stay text, so that a property such as 1.10 keeps its spelling. */
function parseYaml(text: string): Json {
  return parse(text, { logLevel: "error", schema: "failsafe", customTags: ["null"] });
}

/** The parser's message is withheld, since it quotes the text, which may hold a password. */
function checkOverrides(text: string): string | undefined {
  try {
    const value = parseYaml(text);
    if (!isJsonObject(value)) return "is not a YAML object";
    const unknown: string[] = [];
    const excess = checkNesting(value);
    if (excess === undefined) inApiNames(value, unknown);
    return excess ?? (unknown[0] && `has the member ${quote(unknown[0])}, which EMR does not know`);
  } catch {
    return "is not valid YAML";
  }
}

/** Adds to `unknown` each name that is no member. Where ACK has written the text, an unset member is null or empty. */
function inApiNames(value: Json, unknown: string[]): Json {
  if (Array.isArray(value)) return value.map((item) => inApiNames(item, unknown));
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).flatMap(([written, member = null]) => {
    const name = MEMBERS.find((each) => each.toLowerCase() === written.toLowerCase());
    if (name === undefined) unknown.push(written);
    if (name === undefined || member === null || member === "") return [];
    if (name === "properties" && isJsonObject(member)) return [[name, mapValues(member, (text) => text ?? "")]];
    return [[name, name === "maxFilesToKeep" ? Number(member) : inApiNames(member, unknown)]];
  });
  return Object.fromEntries(members);
}
