/* ACK has each statement that contains statements as YAML in a string, under the API's names in any letter case. */
import {
  ackName,
  checkNesting,
  checkSize,
  isJsonObject,
  type Json,
  type JsonObject,
  MAX_DOCUMENT_BYTES,
  messageOf,
  quote,
} from "moorline";
// biome-ignore lint/style/noRestrictedImports: few kinds read YAML, so the public API does not load the parser.
import { parse } from "yaml";

/** Every member of the API's `Statement`, at any depth. */
const MEMBERS = `ARN ASN AWSManagedRulesACFPRuleSet AWSManagedRulesATPRuleSet AWSManagedRulesAntiDDoSRuleSet
  AWSManagedRulesBotControlRuleSet ActionToUse AddressFields AggregateKeyType All AllQueryArguments Allow
  AndStatement AsnList AsnMatchStatement Block Body BodyContains ByteMatchStatement Captcha Challenge
  ClientSideActionConfig ComparisonOperator Cookie Cookies Count CountryCodes CreationPath CustomKeys
  CustomRequestHandling CustomResponse CustomResponseBodyKey EmailField EnableMachineLearning EnableRegexInPath
  EvaluationWindowSec ExcludedCookies ExcludedHeaders ExcludedRules ExemptUriRegularExpressions FailureCodes
  FailureStrings FailureValues FallbackBehavior FieldToMatch ForwardedIP ForwardedIPConfig GeoMatchStatement
  HTTPMethod Header HeaderName HeaderOrder Headers IP IPSetForwardedIPConfig IPSetReferenceStatement Identifier
  IncludedCookies IncludedHeaders IncludedPaths InsertHeaders InspectionLevel InvalidFallbackBehavior
  JA3Fingerprint JA4Fingerprint Json JsonBody Key LabelMatchStatement LabelNamespace Limit LoginPath
  ManagedRuleGroupConfigs ManagedRuleGroupStatement MatchPattern MatchScope Method Monetize Name Namespace
  NotStatement OrStatement OversizeHandling PasswordField PayloadType PhoneNumberFields Position
  PositionalConstraint PreParseTextTransformations PriceMultiplier Priority QueryArgument QueryString
  RateBasedStatement RegexMatchStatement RegexPatternSetReferenceStatement RegexString RegistrationPagePath
  RequestInspection ResponseCode ResponseHeaders ResponseInspection RuleActionOverrides
  RuleGroupReferenceStatement Scope ScopeDownStatement SearchString Sensitivity SensitivityLevel
  SensitivityToBlock SingleHeader SingleQueryArgument Size SizeConstraintStatement SqliMatchStatement Statement
  Statements StatusCode SuccessCodes SuccessStrings SuccessValues TextTransformations Type UriFragment UriPath
  UsageOfAction UsernameField Value VendorName Version XssMatchStatement`.split(/\s+/);

const MEMBER_BY_LOWER_CASE = new Map(MEMBERS.map((name) => [name.toLowerCase(), name]));

/** What WAF gives these members when they are omitted. */
export const DEFAULTS = {
  EnableMachineLearning: true,
  EnableRegexInPath: false,
  EvaluationWindowSec: 300,
  OversizeHandling: "CONTINUE",
  SensitivityLevel: "LOW",
} satisfies JsonObject;

const CREDENTIAL_HEADER =
  /singleHeader\W{1,9}name\W{1,9}[\w-]{0,64}(authorization|api[-_]?key|secret|token|password|verify)/i;

/** For `sensitive`: a rule often admits only the callers that send a fixed secret in a header, as CloudFront can. */
export function matchesCredential(statement: Json): boolean {
  const text = JSON.stringify(statement);
  return text.includes("EXACTLY") && CREDENTIAL_HEADER.test(text);
}

export const statementText = {
  sensitive: matchesCredential,
  validate(text: Json): string | undefined {
    try {
      return checkSize(String(text), MAX_DOCUMENT_BYTES) ?? checkStatement(parseYaml(String(text)));
    } catch (error) {
      return `is not valid YAML (${messageOf(error)})`;
    }
  },
  normalize(text: Json): Json {
    try {
      return meaningOf("", inApiNames(parseYaml(String(text))));
    } catch {
      return text;
    }
  },
  text: {
    parse: (text: string): unknown => withBytes("", inApiNames(parseYaml(text))),
    format: (statement: unknown): string => JSON.stringify(inManifestNames(statement)),
  },
};

function parseYaml(text: string): Json {
  return parse(text, { logLevel: "error" });
}

function checkStatement(value: Json): string | undefined {
  if (!isJsonObject(value)) return "is not a YAML object";
  const excess = checkNesting(value);
  const unknown = excess ?? namesIn(value).find((name) => !MEMBER_BY_LOWER_CASE.has(name.toLowerCase()));
  return excess ?? (unknown && `has the member ${quote(unknown)}, which no statement has`);
}

function namesIn(value: Json | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(namesIn);
  return isJsonObject(value) ? [...Object.keys(value), ...Object.values(value).flatMap(namesIn)] : [];
}

/** Where ACK has written the text, it has every member that is not set as null or as an empty string. */
function inApiNames(value: Json): Json {
  if (Array.isArray(value)) return value.map(inApiNames);
  if (!isJsonObject(value)) return value;
  const members = Object.entries(value).flatMap(([name, member = null]) =>
    member === null || member === ""
      ? []
      : [[MEMBER_BY_LOWER_CASE.get(name.toLowerCase()) ?? name, inApiNames(member)]],
  );
  return Object.fromEntries(members);
}

function withBytes(name: string, value: unknown): unknown {
  if (name === "SearchString") return Buffer.from(String(value), "base64");
  if (Array.isArray(value)) return value.map((item) => withBytes("", item));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withBytes(key, member)]));
}

function inManifestNames(value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value).toString("base64");
  if (Array.isArray(value)) return value.map(inManifestNames);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [ackName(name), inManifestNames(member)]));
}

/** WAF fills in defaults, and stores the name of a header or a query argument in lower case. */
function meaningOf(name: string, value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => meaningOf("", item));
  if (!isJsonObject(value)) return value;
  if (/^Single(Header|QueryArgument)$/.test(name)) return String(value.Name).toLowerCase();
  const members = Object.entries(value).flatMap(([key, member = null]) => {
    const isUnset = member === Object(DEFAULTS)[key] || (Array.isArray(member) && member.length === 0);
    return isUnset ? [] : [[key, meaningOf(key, member)]];
  });
  return Object.fromEntries(members);
}
