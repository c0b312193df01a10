/*
 * The package's API for defining kinds. Built-in kinds import nothing else of Moorline's.
 * It loads no SDK, and its errors are branded, so a plugin may have its own copy of the package.
 */
export { accessStringMayBecome } from "../clouds/aws/access-string.ts";
export * as gateway from "../clouds/aws/api-gateway.ts";
export {
  arnIn,
  assertReachable,
  formatArn,
  lastSegment,
  parseArn,
  resourceIn,
  shortPrincipal,
} from "../clouds/aws/arn.ts";
export {
  type AttributeRules,
  type AttributesOf,
  attribute,
  toAttributes,
  updatableIn,
} from "../clouds/aws/attributes.ts";
export { canonicalCidr, shortestIpv6 } from "../clouds/aws/cidr.ts";
export type { ClientSettings } from "../clouds/aws/client.ts";
export { type AwsKindDefinition, defineAwsKind } from "../clouds/aws/definition.ts";
export {
  goesWith,
  inRegion,
  nameMatching,
  STORES_WITH_KEY,
  USES_KEY,
  uses,
  WITHIN_KEY,
} from "../clouds/aws/dependencies.ts";
export {
  exactDocument,
  jsonDocument,
  jsonText,
  policyDocument,
  policyDocuments,
  samePolicy,
} from "../clouds/aws/documents.ts";
export {
  assertNoBlockers,
  deleteConflict,
  hasMessage,
  isDenied,
  mayBlameRequest,
  recode,
  unless,
  unlessDenied,
  waitIf,
  withRemedies,
} from "../clouds/aws/errors.ts";
export { type FinalSnapshots, finalSnapshots } from "../clouds/aws/final-snapshots.ts";
export { flagOption, isSet, needs } from "../clouds/aws/flags.ts";
export { aliasResolved, keyMeaning } from "../clouds/aws/keys.ts";
export type {
  Aws,
  AwsChange,
  AwsDeletion,
  AwsLeftover,
  AwsObservedState,
  MemberRules,
  RulesOf,
  TextCodec,
} from "../clouds/aws/kind.ts";
export { ackName } from "../clouds/aws/mapping.ts";
export { findByOwner, type Scanner } from "../clouds/aws/owner-scan.ts";
export { collect, eachItem, firstWhere, listAll, paginate } from "../clouds/aws/paging.ts";
export { linkRoleOf, passRoleTo, useKeyVia } from "../clouds/aws/permissions.ts";
export { filterStatements, isDenial, resourcePolicy, statementsOf } from "../clouds/aws/protections.ts";
export type {
  AwsUpdate,
  IdData,
  ListParents,
  ParentData,
  ResourceData,
  StateTable,
  TagsData,
} from "../clouds/aws/resource/data.ts";
export type { OperationName } from "../clouds/aws/resource/operations.ts";
export { awsService } from "../clouds/aws/resource/service.ts";
export { createS3Control } from "../clouds/aws/s3-control.ts";
export { SECRET_OUTPUT, type SecretKey, type SecretOutput } from "../clouds/aws/secret-output.ts";
export {
  asSetOf,
  differenceOf,
  hasSameItems,
  inBatches,
  predecessorsOf,
  satisfiedIfNoChange,
  unlessEmpty,
} from "../clouds/aws/sets.ts";
export { fromTagList, toTagList } from "../clouds/aws/tags.ts";
export { type ItemRules, itemsKeyedBy, withUnknownMembers } from "../clouds/aws/unknown-members.ts";
export { everyItem, keyedBy, matching, nameChecker, oneOf } from "../clouds/aws/validators.ts";
export type { Address as ArmAddress, ArmApi } from "../clouds/azure/api.ts";
export { armResource } from "../clouds/azure/arm-resource.ts";
export { asoKinds, type FieldFacts, type KindFacts } from "../clouds/azure/aso/kinds.ts";
export * as dataPlane from "../clouds/azure/data-plane/toolkit.ts";
export type { ArmKindDefinition } from "../clouds/azure/definition.ts";
export type { ArmField, ArmMembers, ArmRules } from "../clouds/azure/fields.ts";
export type { ArmExports, ArmKeys, ArmKind, ArmUpdate } from "../clouds/azure/kind.ts";
export * as arm from "../clouds/azure/toolkit.ts";
export { defineKind } from "../kind/define.ts";
export type { KindDefinition, Resource, Update, Values } from "../kind/definition.ts";
export { CloudError, Interrupted, OperationFailed, Refusal, Terminal, Unavailable } from "../kind/errors.ts";
export type { Field, Members, Reference, Rules } from "../kind/field.ts";
export { needed } from "../kind/identity.ts";
export type {
  Change,
  Deletion,
  KindOption,
  Listed,
  ObservedState,
  Operation,
  OwnerQuery,
  State,
  Tags,
} from "../kind/kind.ts";
export { checkNesting, checkSize, MAX_DOCUMENT_BYTES } from "../kind/limits.ts";
export { ignoreCase } from "../kind/normalize.ts";
export { namesClaimant, parseOwner, spellingsOf } from "../kind/owner-tag.ts";
export { OWNER_TAG } from "../kind/tags.ts";
export { writeResult } from "../kind/write-result.ts";
export { Batcher, type BatchRules, isolate } from "../util/batcher.ts";
export { DAY, MINUTE, SECOND, systemClock } from "../util/clock.ts";
export type { Json, JsonObject, StringMap } from "../util/json.ts";
export {
  asJsonObject,
  asList,
  canonical,
  filterEntries,
  getPath,
  isEmpty,
  isJsonObject,
  mapValues,
  nonEmptyString,
  parseJson,
  sameJson,
  withPath,
} from "../util/json.ts";
export { ensure, memoize } from "../util/memo.ts";
export type { KubeObject } from "../util/object.ts";
export { digest, listSome, messageOf, quote, splitList, timestamp } from "../util/text.ts";
