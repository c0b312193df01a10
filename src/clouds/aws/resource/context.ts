import { filterEntries, mapValues, type StringMap } from "../../../util/json.ts";
import { formatArn } from "../arn.ts";
import { type ErrorRules, joinErrorRules } from "../errors.ts";
import type { MappedField, MappedMembers, SdkObject } from "../mapping.ts";
import { memberAt } from "../paging.ts";
import type { AnyAws, AnyData, IdData } from "./data.ts";
import type { AnyCall, AnyClient } from "./operations.ts";
import { type InputSchema, inputSchemaOf, requestOf, send } from "./requests.ts";
import { idDataOf } from "./rules.ts";
import type { AnyService } from "./service.ts";

/** One kind's data, joined to its service and its fields. Every derived call is built from this. */
export class ResourceContext {
  readonly id: IdData<AnyClient, SdkObject, SdkObject, StringMap>;
  /** The SDK's member for each key of the stored id. */
  readonly idMembers: StringMap;
  /** The service's rules for errors, and the kind's. */
  readonly errors: Required<ErrorRules>;

  constructor(
    readonly service: AnyService,
    readonly name: string,
    readonly data: AnyData,
    readonly fields: MappedMembers,
    readonly status: MappedMembers,
  ) {
    this.id = idDataOf(data);
    this.errors = joinErrorRules(service.errors, data.errors);
    const members = [this.id.within ?? [], this.id.assigned ?? this.id.key ?? []].flat();
    this.idMembers = Object.fromEntries(members.map((member) => [this.id.storedAs ?? member, member]));
  }

  /** The field of a top-level member of the spec. */
  fieldOf(member: string): MappedField | undefined {
    return Object.values(this.fields).find(({ sdkName }) => sdkName === member);
  }

  /** The id under the SDK's names. */
  membersOf(id: StringMap): SdkObject {
    return Object.fromEntries(Object.entries(id).map(([key, value]) => [this.idMembers[key] ?? key, value]));
  }

  /** The id that an object's members make, if it has them all. */
  idIn(values: SdkObject): StringMap | undefined {
    const id = mapValues(this.idMembers, (member) => String(values[member] ?? ""));
    return Object.keys(id).length > 0 && Object.values(id).every(Boolean) ? id : undefined;
  }

  /** The ARN, where the kind can tell it without a call. */
  arnOf(aws: AnyAws, id: StringMap): string | undefined {
    const { arn } = this.data;
    if (typeof arn !== "string") return arn?.(aws, id);
    const members = this.membersOf(id);
    const resource = arn.replace(/\{(\w+)\}/g, (_all, member) => String(members[member]));
    const { actionPrefix, name, global } = this.service;
    return formatArn({ ...aws, service: actionPrefix ?? name, region: global ? "" : aws.region, resource });
  }

  /** The members that name the resource in a call. */
  async addressOf(aws: AnyAws, id: StringMap, { idAs }: Pick<AnyCall, "idAs"> = {}): Promise<SdkObject> {
    const own = Object.keys(this.idMembers).at(-1) ?? "";
    const parents = this.membersOf(filterEntries(id, (key) => key !== own));
    const members = idAs ? { ...parents, [idAs]: id[own] ?? Object.values(id)[0] } : this.membersOf(id);
    return { ...members, ...(await this.data.address?.(aws, id, this.arnOf(aws, id))) };
  }

  schemaOf(op: string): Promise<InputSchema> {
    return inputSchemaOf(this.service, op);
  }

  /** The name that the operation has for a member of the spec, by the rule `to`. */
  nameIn(schema: InputSchema, member: string): string {
    const { to = member } = this.fieldOf(member) ?? {};
    return to in schema ? to : member;
  }

  renamedFor(schema: InputSchema, values: SdkObject): SdkObject {
    return Object.fromEntries(Object.entries(values).map(([member, value]) => [this.nameIn(schema, member), value]));
  }

  /** The request of a call about one resource. No value of the spec can make it name another. */
  async requestFor(aws: AnyAws, id: StringMap, call: AnyCall, values: SdkObject = {}): Promise<SdkObject> {
    const schema = await this.schemaOf(call.op);
    const address = await this.addressOf(aws, id, call);
    return requestOf(schema, { ...call.with, ...this.renamedFor(schema, values), ...address });
  }

  async call(aws: AnyAws, id: StringMap, call: AnyCall, values?: SdkObject): Promise<SdkObject> {
    const request = await this.requestFor(aws, id, call, values);
    return send(aws, call.op, { ...request, ...(await this.revisionFor(aws, id, call.op)) });
  }

  private async revisionFor(aws: AnyAws, id: StringMap, op: string): Promise<SdkObject> {
    const { revision, read } = this.data;
    if (revision === undefined || !(revision.as in (await this.schemaOf(op)))) return {};
    if (typeof read === "function") throw new Error(`${this.name} needs its read as data for its revision`);
    return { [revision.as]: memberAt(await send(aws, read.op, await this.requestFor(aws, id, read)), revision.at) };
  }
}
