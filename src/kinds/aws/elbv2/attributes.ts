/* The attributes of a load balancer or a target group. AWS shows all of them, and has no call that resets one. */
import type { LoadBalancerAttribute as Attribute } from "@aws-sdk/client-elastic-load-balancing-v2";
import type { AwsChange, MemberRules } from "moorline";
import { inBatches } from "moorline";

const ATTRIBUTES_PER_CALL = 20;

export interface WithAttributes {
  /** Settings by key. An attribute that the list lacks keeps its value. */
  Attributes?: Attribute[];
}

export const attributeRules: MemberRules<Attribute[], WithAttributes> = {
  protects: true,
  loweredBy: "each attribute with its new value",
  matches: (declared, observed) => declared.every((attribute) => isAmong(attribute, observed)),
  members: { Value: { emptyIsValue: true } },
};

/** AWS lists attributes in no fixed order. */
export function sortedAttributes({ Attributes = [] }: WithAttributes): WithAttributes {
  return { Attributes: Attributes.toSorted(({ Key = "" }, other) => Key.localeCompare(other.Key ?? "")) };
}

/** AWS checks related attributes together, so unchanged ones are sent too, but for empty ones, some of which it refuses. */
export function attributeBatches({ whole, observed }: AwsChange<WithAttributes>): Attribute[][] {
  const sent = whole.Attributes?.filter((each) => each.Value || !isAmong(each, observed.Attributes ?? []));
  const attributes = (sent ?? []).map(({ Key, Value = "" }) => ({ Key, Value }));
  return inBatches(attributes, ATTRIBUTES_PER_CALL);
}

function isAmong({ Key, Value = "" }: Attribute, others: Attribute[]): boolean {
  return others.some((other) => other.Key === Key && (other.Value ?? "") === Value);
}
