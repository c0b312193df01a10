/* The server's side of AWS's protocols. The SDK's own codecs read and write the bodies. */

import type { IncomingMessage } from "node:http";
import { JsonCodec, XmlCodec } from "@aws-sdk/core/protocols";
import { NormalizedSchema } from "@smithy/core/schema";
import type { SdkObject } from "../../src/clouds/aws/mapping.ts";
import { filterEntries, type StringMap } from "../../src/util/json.ts";
import type { Reply } from "../lab/error-reply.ts";
import type { Protocol, SdkOperation } from "../lab/sdk-apis.ts";

/** The SDK's numbers for two formats of timestamps, and for the schema of a structure. */
const [DATE_TIME, EPOCH_SECONDS, STRUCTURE] = [5, 7, 3] as const;

const XML = { timestampFormat: { useTrait: true, default: DATE_TIME }, xmlNamespace: "", serviceNamespace: "" };
const JSON_TIME = { timestampFormat: { useTrait: true, default: EPOCH_SECONDS } };

const CODECS = {
  json: new JsonCodec({ ...JSON_TIME, jsonName: false }),
  restJson: new JsonCodec({ ...JSON_TIME, jsonName: true }),
  query: new XmlCodec(XML),
  restXml: new XmlCodec(XML),
};

export interface WireRequest {
  message: IncomingMessage;
  body: Buffer;
  labels: StringMap;
}

export async function readInput(protocol: Protocol, { input }: SdkOperation, request: WireRequest): Promise<SdkObject> {
  const { body } = request;
  if (protocol === "query") return Object(fromForm(input, new URLSearchParams(body.toString()), ""));
  const read = (schema: NormalizedSchema): unknown =>
    body.length === 0 ? undefined : CODECS[protocol].createDeserializer().read(schema, body.toString());
  const members = Object.entries(input.getMemberSchemas());
  const [name, payload] = payloadOf(protocol, input);
  const inBody = payload ? { [name]: isRaw(payload) ? body : await read(payload) } : await read(input);
  const bound = protocol === "json" ? [] : members.map(([each, member]) => [each, boundValue(member, request)]);
  return Object.assign(filterDefined(Object.fromEntries(bound)), filterDefined(Object(inBody)));
}

function filterDefined(values: SdkObject): SdkObject {
  return filterEntries(values, (_name, value) => value !== undefined);
}

/** The member that is a REST message's whole body, if one is. */
function payloadOf(protocol: Protocol, schema: NormalizedSchema): [string, NormalizedSchema?] {
  const members = protocol.startsWith("rest") ? Object.entries(schema.getMemberSchemas()) : [];
  return members.find(([, member]) => member.getMergedTraits().httpPayload) ?? [""];
}

function isRaw(payload: NormalizedSchema): boolean {
  return payload.isBlobSchema() || payload.isStringSchema();
}

/** A member that travels in the path, the query or a header. */
function boundValue(member: NormalizedSchema, { message, labels }: WireRequest): unknown {
  const { httpLabel, httpQuery, httpHeader } = member.getMergedTraits();
  if (httpLabel) return fromText(member, labels[member.getMemberName()]);
  if (httpHeader) return fromText(member, message.headers[httpHeader.toLowerCase()]?.toString());
  const texts = httpQuery ? new URL(message.url ?? "", "http://localhost").searchParams.getAll(httpQuery) : [];
  return member.isListSchema() && texts.length > 0 ? texts : fromText(member, texts[0]);
}

function fromText(schema: NormalizedSchema, text: string | null | undefined): unknown {
  if (text === undefined || text === null) return undefined;
  if (schema.isNumericSchema()) return Number(text);
  if (schema.isBooleanSchema()) return text === "true";
  return schema.isTimestampSchema() ? new Date(text) : text;
}

/** A value of the query protocol, whose form has a dotted key for each scalar. Maps are not supported. */
function fromForm(schema: NormalizedSchema, form: URLSearchParams, key: string): unknown {
  if (schema.isListSchema()) return listFromForm(schema, form, key);
  if (!schema.isStructSchema()) return fromText(schema, form.get(key));
  if (key && ![...form.keys()].some((each) => each.startsWith(`${key}.`))) return undefined;
  const members = Object.entries(schema.getMemberSchemas()).map(([name, member]) => {
    const inner = member.getMemberTraits().xmlName ?? name;
    return [name, fromForm(member, form, key ? `${key}.${inner}` : inner)];
  });
  return filterDefined(Object.fromEntries(members));
}

function listFromForm(schema: NormalizedSchema, form: URLSearchParams, key: string): unknown[] | undefined {
  const item = schema.getValueSchema();
  const prefix = schema.getMergedTraits().xmlFlattened ? key : `${key}.${item.getMergedTraits().xmlName ?? "member"}`;
  const items: unknown[] = [];
  for (let next = fromForm(item, form, `${prefix}.1`); next !== undefined; )
    next = fromForm(item, form, `${prefix}.${items.push(next) + 1}`);
  return items.length > 0 || form.has(key) ? items : undefined;
}

export function replyOf(protocol: Protocol, { name, output }: SdkOperation, values: SdkObject): Reply {
  const write = (schema: NormalizedSchema, value: unknown): string => {
    const serializer = CODECS[protocol].createSerializer();
    serializer.write(schema, value);
    return Buffer.from(serializer.flush()).toString();
  };
  if (output.isUnitSchema()) return { status: 200, headers: {}, body: "" };
  if (protocol === "query") {
    const envelope = NormalizedSchema.of([
      STRUCTURE,
      "",
      `${name}Response`,
      0,
      [`${name}Result`],
      [output.getSchema()],
    ]);
    return { status: 200, headers: {}, body: write(envelope, { [`${name}Result`]: values }) };
  }
  const headerOf = (member: string): string | undefined =>
    protocol === "json" ? undefined : output.getMemberSchema(member).getMergedTraits().httpHeader;
  const inHeaders = Object.keys(values).filter(headerOf);
  const headers = Object.fromEntries(inHeaders.map((member) => [headerOf(member), String(values[member])]));
  const [member, payload] = payloadOf(protocol, output);
  if (payload && isRaw(payload)) return { status: 200, headers, body: Buffer.from((values[member] ?? "") as string) };
  const inBody = filterEntries(values, (each) => !inHeaders.includes(each));
  return { status: 200, headers, body: payload ? write(payload, values[member] ?? {}) : write(output, inBody) };
}
