/* The field builders and helpers for `armResource`. The package exports this module as `arm`. */

export { each } from "./aso/kinds.ts";
export { guidName } from "./aso/names.ts";
export { secondsOf, UNSHOWN } from "./aso/spelling.ts";
export * from "./common-fields.ts";
export { coversJson } from "./covers.ts";
export * from "./database-servers.ts";
export {
  configurable,
  flag,
  inProperties,
  integer,
  labels,
  list,
  location,
  lowerCase,
  normalizeLocation,
  object,
  reference,
  tags,
  text,
  word,
} from "./fields.ts";
export { parseId, RESOURCE_GROUP, sameName, subscriptionOf } from "./id.ts";
export * from "./import-rules.ts";
export { azureKind } from "./kind.ts";
export { isUrlWithPassword } from "./secrets.ts";
export { isDenied, ownerIn } from "./tags.ts";
export * from "./update-rules.ts";
