/* The SKU of a database or an elastic pool, and the fields that depend on it. */

import {
  type ArmRules,
  type ArmUpdate,
  arm,
  asJsonObject,
  type FieldFacts,
  getPath,
  type Json,
  type JsonObject,
  withPath,
} from "moorline";

const { each, isChanged, PROTECTS, sameName } = arm;

const SERVERLESS = /_S_/i;
const POOLED = "ElasticPool";

/** The name of a SKU with vCores that does not say how many, such as `GP_Gen5`. */
const UNSIZED = /^[A-Z]{2}_(S_)?[A-Z][A-Z\d]*$/i;

/** Azure shows a service objective as a name and a capacity: `S0` as `Standard`, and `GP_Gen5_2` as `GP_Gen5`. */
function shownName(objective: Json): string {
  return String(objective)
    .replace(/_\d+$/, "")
    .replace(/^S\d+$/i, "Standard")
    .replace(/^P\d+$/i, "Premium")
    .replace(/^DW\d+c$/i, "DataWarehouse");
}

/** The rules for a field that the SKUs with some names do not have. */
function leftOutForSku(lacksField: (name: string) => boolean): ArmRules {
  return {
    ...PROTECTS,
    leftOutWhen: (declared) => {
      const name = getPath(declared, "sku.name") ?? (declared.elasticPoolReference ? POOLED : undefined);
      return name !== undefined && lacksField(String(name));
    },
  };
}

export const skuFields: FieldFacts = {
  ...each(
    ["autoPauseDelay", "minCapacity"],
    leftOutForSku((name) => !SERVERLESS.test(name)),
  ),
  // Only provisioned vCores have a license.
  licenseType: leftOutForSku((name) => SERVERLESS.test(name) || !name.includes("_")),
  "sku.name": { mayBecome: (declared, observed) => sameName(shownName(declared), String(observed)) },
};

/** A database leaves its pool by getting a SKU of its own. */
export const POOL_REFERENCE: ArmRules = {
  ...leftOutForSku((name) => !sameName(name, POOLED)),
  loweredBy: "a spec.sku of its own",
};

/** The reply's tier, family and capacity contradict another SKU's name, and any SKU contradicts a pool. */
export function completeSku(body: JsonObject, update: ArmUpdate): JsonObject {
  const [own, live] = [asJsonObject(update.declared.sku), asJsonObject(update.reply.sku)];
  const isPooled = isChanged(update, "elasticPoolReference") || sameName(String(live.name), POOLED);
  if (isPooled && getPath(body, "properties.elasticPoolId")) return withPath(body, "sku", update.declared.sku);
  if (!isChanged(update, "sku")) return withPath(body, "sku", update.reply.sku);
  if (!isChanged(update, "sku.name")) return body;
  const keepsCores = live.family !== undefined && UNSIZED.test(String(own.name));
  return { ...body, sku: { ...(keepsCores && { capacity: live.capacity }), ...own } };
}
