import type { Rules } from "../../kind/field.ts";
import { checkNesting, checkSize, MAX_DOCUMENT_BYTES } from "../../kind/limits.ts";
import {
  asJsonObject,
  canonical,
  filterEntries,
  isJsonObject,
  type Json,
  type JsonObject,
  mapValues,
  parseJson,
} from "../../util/json.ts";
import { messageOf } from "../../util/text.ts";
import { shortPrincipal } from "./arn.ts";

const OLDEST_POLICY_VERSION = "2008-10-17";
const ORIGIN_IDENTITY = /(?<=:cloudfront:user\/)CloudFront[ _]Origin[ _]Access[ _]Identity[ _]/;

/** A string that holds a JSON object. Spacing, order and the quoting of scalars mean nothing. */
export const jsonDocument = {
  validate: checkDocument,
  normalize: (text) => normalizeDocument(text, looseValue),
} satisfies Rules;

/** A JSON object in which a list's order and a scalar's type count, as in a workflow. Spacing and key order do not. */
export const exactDocument = {
  validate: checkDocument,
  normalize: (text) => normalizeDocument(text, (document) => document),
} satisfies Rules;

/** For a member that the SDK takes as a value, and that the manifest has as JSON in a string. */
export const jsonText = {
  ...exactDocument,
  text: {
    parse: (text: string): unknown => JSON.parse(text),
    format: (value: unknown): string => JSON.stringify(value),
  },
};

/** A string that holds an IAM policy, which AWS rewrites in ways that keep its meaning. */
export const policyDocument = {
  validate: checkDocument,
  normalize: (text: Json): Json => normalizeDocument(text, normalizePolicy),
  namesPrincipal: true,
};

/** A map of policies by name. */
export const policyDocuments = {
  validate: (documents: Json): string | undefined =>
    Object.entries(asJsonObject(documents))
      .map(([name, text]) => [name, checkDocument(text ?? "")])
      .map(([name, problem]) => problem && `has a policy ${name} that ${problem}`)
      .find((problem) => problem !== undefined),
  normalize: (documents: Json): Json =>
    mapValues(asJsonObject(documents), (text) => policyDocument.normalize(text ?? "")),
  namesPrincipal: true,
};

export function samePolicy(left: string, right: string | undefined): boolean {
  return (
    right !== undefined && canonical(policyDocument.normalize(left)) === canonical(policyDocument.normalize(right))
  );
}

function checkDocument(value: Json): string | undefined {
  const text = String(value);
  try {
    const excess = checkSize(text, MAX_DOCUMENT_BYTES);
    const document: Json = excess ? {} : JSON.parse(text);
    return excess ?? checkNesting(document) ?? (isJsonObject(document) ? undefined : "is not a JSON object");
  } catch (error) {
    return `is not valid JSON (${messageOf(error)})`;
  }
}

/** Text that is not a valid document is compared as it is. */
function normalizeDocument(text: Json, normalize: (document: JsonObject) => Json): Json {
  return checkDocument(text) ? text : normalize(asJsonObject(parseJson(String(text))));
}

function looseValue(value: Json | undefined): Json {
  if (Array.isArray(value)) return toSet(value.map(looseValue));
  return isJsonObject(value) ? mapValues(value, looseValue) : String(value);
}

/** In a policy, a single item equals a list of that item, and a list's order and repeats mean nothing. */
function toSet(value: Json | undefined, normalize: (item: Json) => Json = (item) => item): Json[] {
  const items = (Array.isArray(value) ? value : [value ?? null]).map(normalize);
  const distinct = new Map(items.map((item) => [canonical(item), item]));
  return [...distinct.keys()].sort().map((key) => distinct.get(key) ?? null);
}

function normalizePolicy({ Version = OLDEST_POLICY_VERSION, Statement = [], Id, ...rest }: JsonObject): Json {
  return { ...rest, Version, Id: Id || undefined, Statement: toSet(Statement, normalizeStatement) };
}

function normalizeStatement(statement: Json): Json {
  const meaningful = filterEntries(
    asJsonObject(statement),
    (_name, value) => value !== "" && canonical(value) !== "{}",
  );
  return mapValues(meaningful, (value, name) => {
    if (name === "Action" || name === "NotAction") return toSet(value, (action) => canonical(action).toLowerCase());
    if (name === "Resource" || name === "NotResource") return toSet(value);
    if (name === "Principal" || name === "NotPrincipal") return normalizePrincipals(value);
    if (name !== "Condition") return value;
    return mapValues(asJsonObject(value), (tests) =>
      mapValues(asJsonObject(tests), (values) => toSet(values, looseValue)),
    );
  });
}

function normalizePrincipals(principals: Json | undefined): Json {
  const accountOf = (principal: Json): Json => {
    const text = looseValue(principal);
    // S3 spells a CloudFront identity with spaces or with underscores, depending on its age.
    return typeof text === "string" ? shortPrincipal(text).replace(ORIGIN_IDENTITY, "CloudFront identity ") : text;
  };
  return mapValues(isJsonObject(principals) ? principals : { AWS: principals }, (value) => toSet(value, accountOf));
}
