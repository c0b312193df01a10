/* Joins three sources into a kind's fields: the shapes of its SDK types, the facts of ACK's CRD, and its own rules. */
import { withPartialItems } from "../../../kind/covers.ts";
import type { Field, Rules } from "../../../kind/field.ts";
import { type Json, type JsonObject, mapValues } from "../../../util/json.ts";
import { USES_KEY } from "../dependencies.ts";
import type { MemberRules } from "../kind.ts";
import {
  ackName,
  type LooseRules,
  type MappedField,
  type MappedMembers,
  type SdkObject,
  toSdk,
  valueToSdk,
} from "../mapping.ts";
import type { AckField, AckFields, KindModel, Shape } from "../shape.ts";
import type { AnyData } from "./data.ts";
import { expandPaths, idDataOf, impliedRules, keyMembersOf } from "./rules.ts";

type Shapes = Record<string, Shape>;
type Rule = MemberRules<SdkObject, SdkObject>;

/** ACK often calls a kind's key `name`, and its assigned id `id`, whatever the SDK's member is called. */
interface PlainName {
  name: string;
  member: string | undefined;
}

interface Level {
  /** For errors, such as `Queue spec.redrivePolicy`. */
  path: string;
  isTop: boolean;
  /** Absent where ACK has no such kind or field. Then every member is a field. */
  ack: AckFields | undefined;
  plain: PlainName | undefined;
  /** Translates a whole spec for the rule `ignoreWhen`. */
  specInSdk(values: JsonObject): SdkObject;
}

export function fieldsOf(
  name: string,
  data: AnyData,
  model?: KindModel,
): { fields: MappedMembers; status: MappedMembers } {
  const join = (
    part: "spec" | "status",
    shapes: Shapes,
    rules: LooseRules | undefined,
    plain: PlainName,
  ): MappedMembers => {
    const specInSdk = (values: JsonObject): SdkObject => toSdk(members, values);
    const level = { path: `${name} ${part}`, isTop: true, ack: model?.ack?.[part], plain, specInSdk };
    const members: MappedMembers = membersOf(shapes, rules, level);
    return members;
  };
  const spec = join("spec", withTagsShape(model), data.fields, { name: "name", member: keyMembersOf(data).at(-1) });
  const statusShapes = { ...model?.status, ...copiedShapes(data, model?.status) };
  const statusRules = { ...data.status, ...data.statusCopies };
  return {
    fields: withImpliedRules(data, data.partialItems ? withPartialItems(spec, partialRulesOf) : spec),
    status: join("status", statusShapes, statusRules, { name: "id", member: idDataOf(data).assigned }),
  };
}

/**
 * With `mayBecome` the engine records the declared value, so an edit that only removes a member is sent too. A tag list is
 * compared apart from the other fields.
 */
function partialRulesOf(leaf: MappedField, covers: Required<Rules>["satisfiedBy"]): Rules | undefined {
  if ((leaf.members ?? leaf.items?.members) === undefined || /^tags$/i.test(leaf.sdkName ?? "")) return undefined;
  return { satisfiedBy: covers, mayBecome: leaf.satisfiedBy ? undefined : covers };
}

function withImpliedRules(data: AnyData, fields: MappedMembers): MappedMembers {
  const tags = (data.tags ? data.tags.field : undefined) ?? fields.tags?.sdkName;
  return mapValues(fields, (field) => ({ ...impliedRules(data, field.sdkName ?? "", field, tags), ...field }));
}

/** Many create calls have no member for tags, though ACK's CRD has a list of keys and values. */
function withTagsShape(model: KindModel | undefined): Shapes {
  const { spec = {}, ack } = model ?? {};
  if (!ack?.spec.tags?.members || "Tags" in spec || "tags" in spec) return spec;
  const text = (description: string): Shape => ({ type: "string", description });
  const members = { Key: text("The key of the tag."), Value: text("The value of the tag.") };
  return { ...spec, Tags: { type: "list", description: "The resource's tags.", items: { type: "object", members } } };
}

function copiedShapes({ statusCopies = {} }: AnyData, members: Shapes = {}): Shapes {
  const found = Object.entries(statusCopies).flatMap(([member, { from }]): [string, Shape][] => {
    const root: Shape = { type: "object", members };
    const shape = from.split(".").reduce<Shape | undefined>((outer, name) => outer?.members?.[name], root);
    return shape ? [[member, shape]] : [];
  });
  return Object.fromEntries(found);
}

function membersOf(known: Shapes, stated: LooseRules | undefined, level: Level): MappedMembers {
  const rules = expandPaths(stated);
  const shapes = { ...shapesIn(rules), ...known };
  assertKnown(rules, shapes, level);
  const names = namesOf(Object.keys(shapes), rules, level);
  // ACK's CRD may have a reference that its controller never resolves. It is then listed as a plain field.
  const served = [...names.values(), ...Object.values(rules).map((rule) => rule?.reference?.field)];
  const missing = Object.keys(level.ack ?? {}).find((name) => !served.includes(name));
  if (missing)
    throw new Error(`${level.path}.${missing} has no member in the kind's types. Add one, or give one this name`);
  const fields = [...names].map(([member, name]) => {
    const inner = { ...level, path: `${level.path}.${name}`, ack: level.ack?.[name]?.members, plain: undefined };
    const field = fieldOf(shapes[member] as Shape, level.ack?.[name], rules[member] ?? {}, inner);
    return [name, { ...field, sdkName: member }];
  });
  return Object.fromEntries(fields);
}

function assertKnown(rules: LooseRules, shapes: Shapes, { path }: Level): void {
  const unknown = Object.keys(rules).find((member) => !(member in shapes));
  if (unknown)
    throw new Error(`${path} has rules for ${unknown}, whose type is unknown. Fix its name, or give it a type`);
}

/** A plugin's kind is not seen by the build, so each of its rules has a `type`. */
function shapesIn(rules: LooseRules): Shapes {
  const typed = Object.entries(rules).flatMap(([member, { type, items } = {}]): [string, Shape][] =>
    type ? [[member, { type, items, members: type === "object" ? {} : undefined }]] : [],
  );
  return Object.fromEntries(typed);
}

/**
 * The manifest's name of each member that is a field: one that ACK's CRD has, or one that has rules. ACK's names
 * differ from the SDK's mostly in case, and by an underscore after a keyword of Go, as in `type_`.
 */
function namesOf(members: string[], rules: LooseRules, { ack, plain }: Level): Map<string, string> {
  const taken = new Set(Object.values(rules).map((rule) => rule?.name));
  const free = Object.keys(ack ?? {}).filter((name) => !taken.has(name));
  const named = members.flatMap((member): [string, string][] => {
    const acks =
      free.find((name) => name.replace(/_$/, "").toLowerCase() === member.toLowerCase()) ??
      free.find((name) => name === plain?.name && member === plain.member);
    const isField = ack === undefined || rules[member] !== undefined;
    const name = rules[member]?.name ?? acks ?? (isField && ackName(member));
    return name ? [[member, name]] : [];
  });
  return new Map(named);
}

function fieldOf(shape: Shape, ack: AckField | undefined, rule: Rule, level: Level): MappedField {
  const { name: _name, members = {}, items: _items, reference, ignoreWhen, matches, ...plain } = rule;
  const field: MappedField = {
    ...typeOf(rule.text ? { type: "string", description: shape.description } : shape, ack, members, level),
    ...(ack && factsOf(shape, ack, level)),
    ...plain,
  };
  if (ack?.reference || reference) field.reference = referenceOf(ack?.reference, reference, level);
  if (ignoreWhen)
    field.ignoreWhen = (desired, observed) => ignoreWhen(level.specInSdk(desired), level.specInSdk(observed));
  if (matches) {
    const inSdk = (value: Json): SdkObject => valueToSdk(field, value) as SdkObject;
    field.satisfiedBy = (declared, observed) => observed !== null && matches(inSdk(declared), inSdk(observed));
  }
  return field;
}

/** The SDK's types do not tell whole numbers from others. ACK's CRD does. */
function typeOf(
  { members, items, recursive, ...plain }: Shape,
  ack: AckField | undefined,
  rules: LooseRules,
  level: Level,
): MappedField {
  if (recursive) throw new Error(`${level.path} has a type that contains itself. Give it the rule text`);
  if (!members && !items) assertKnown(rules, {}, level);
  return {
    ...plain,
    type: plain.type === "integer" && ack?.fractional ? "number" : plain.type,
    members: members && membersOf(members, rules, { ...level, isTop: false }),
    items: items && typeOf(items, ack, rules, level),
  };
}

/** A field that ACK's CRD will not let change is taken to be immutable in AWS too, unless its rules say otherwise. */
function factsOf(shape: Shape, ack: AckField, { isTop }: Level): Partial<Field> {
  const { required, immutable, secret, reference } = ack;
  return {
    // Our CRD enforces only top-level fields. Below them, the SDK's type tells import which members to keep.
    required: isTop || reference ? required : shape.required,
    ...(immutable && { immutable, immutableInCrd: true }),
    ...(secret && secretOf(shape)),
  };
}

/** In a list of secrets, such as a user's passwords, each item names a Secret's key. */
function secretOf({ type }: Shape): Partial<Field> {
  return type === "list" ? { items: { type: "string", secret: true } } : { secret: true };
}

/** A reference to a KMS key implies a dependency on that key. */
function referenceOf(acks: AckField["reference"], own: Rule["reference"], level: Level): Field["reference"] {
  const { field, path, ...rest } = { ...acks, ...own };
  if (field === undefined || path === undefined)
    throw new Error(`The reference of ${level.path} needs a field and a path`);
  const isKey = rest.target?.group === USES_KEY.target.group && rest.target.kind === USES_KEY.target.kind;
  return { field, path, ...(isKey && { dependsOn: USES_KEY }), ...rest };
}
