import type { NormalizedSchema } from "@smithy/core/schema";
import type { StaticOperationSchema } from "@smithy/types";
import { Terminal } from "../../../kind/errors.ts";
import type { Tags } from "../../../kind/kind.ts";
import { filterEntries } from "../../../util/json.ts";
import { ensure, memoize } from "../../../util/memo.ts";
import type { SdkObject } from "../mapping.ts";
import type { AnyAws } from "./data.ts";
import type { AnyCall } from "./operations.ts";
import type { AnyService } from "./service.ts";

/** The members of an operation's input, by name. */
export type InputSchema = Record<string, NormalizedSchema>;

/** Where an operation's static schema has its input. */
const INPUT = 4;

const schemas = new Map<AnyService, Map<string, Promise<InputSchema>>>();

export function inputSchemaOf(service: AnyService, op: string): Promise<InputSchema> {
  const ofService = ensure(schemas, service, () => new Map());
  return memoize(ofService, op, async () => {
    const [sdk, { NormalizedSchema }] = await Promise.all([service.sdk(), import("@smithy/core/schema")]);
    const operation = sdk[`${op.charAt(0).toUpperCase()}${op.slice(1)}$`] as StaticOperationSchema | undefined;
    if (operation === undefined) throw new Error(`The SDK of ${service.name} has no operation ${op}`);
    return NormalizedSchema.of(operation[INPUT]).getMemberSchemas();
  });
}

/** The values that the input has members for, each in the form that its member asks for. */
export function requestOf(schema: InputSchema, values: SdkObject): SdkObject {
  const known = Object.entries(schema).filter(([name]) => values[name] !== undefined);
  return Object.fromEntries(known.map(([name, member]) => [name, fitted(member, values[name])]));
}

/** Leaves out the named members where they are an empty string or list. */
export function omittingEmpty(values: SdkObject, names: string[] = []): SdkObject {
  return filterEntries(values, (name, value) => !(names.includes(name) && Object(value).length === 0));
}

/** Some operations take a single value in a list, and EC2 takes an attribute as `{Value}`. */
function fitted(member: NormalizedSchema, value: unknown): unknown {
  if (typeof value === "object") return value;
  if (member.isListSchema()) return [value];
  return member.isStructSchema() ? { Value: value } : value;
}

/** The member of the input that takes tags, as a map or as a list of pairs under the service's own names. */
export function tagsMemberOf(op: string, schema: InputSchema, tags: Tags): SdkObject {
  const [name, member] = Object.entries(schema).find(([each]) => /^tag(s|list)$/i.test(each)) ?? [];
  if (name === undefined || member === undefined)
    throw new Terminal(`${op} has no member for tags. Give the kind's tags afterCreate, inCreate or a function`);
  if (!member.isListSchema()) return { [name]: tags };
  const names = Object.keys(member.getValueSchema().getMemberSchemas());
  const [key = "", value = ""] = [/key$/i, /value$/i].map((pattern) => names.find((each) => pattern.test(each)));
  return { [name]: Object.entries(tags).map((tag) => ({ [key]: tag[0], [value]: tag[1] })) };
}

export function send({ client }: AnyAws, op: string, request: SdkObject): Promise<SdkObject> {
  const method = client[op];
  if (method === undefined) throw new Error(`The client has no operation ${op}`);
  return method.call(client, request);
}

export function toCall<Call extends AnyCall>(call: string | Call): Partial<Call> & AnyCall {
  return typeof call === "string" ? ({ op: call } as Partial<Call> & AnyCall) : call;
}
