import type { CreateRepositoryRequest } from "@aws-sdk/client-ecr";
import {
  type AwsChange,
  aliasResolved,
  canonical,
  filterEntries,
  isJsonObject,
  type Json,
  jsonDocument,
  keyMeaning,
  mapValues,
  type RulesOf,
  resourcePolicy,
  unlessEmpty,
} from "moorline";

export interface Spec extends CreateRepositoryRequest {
  /** Which images expire, as JSON. */
  lifecyclePolicy?: string;
  /** The repository's access policy, as JSON. */
  policy?: string;
}

export const fields: RulesOf<Spec> = {
  repositoryName: { name: "name", description: "The name of the repository, such as web or team/web." },
  registryId: { description: "The registry's account, which must be the object's.", whenOmitted: "late-init" },
  "encryptionConfiguration.encryptionType": { default: "AES256", description: "AES256, KMS or KMS_DSSE." },
  "encryptionConfiguration.kmsKey": {
    description: "The id, ARN or alias of the KMS key, if not the one that AWS manages for ECR.",
    normalize: keyMeaning,
    ignoreWhen: (desired, observed) =>
      aliasResolved(desired.encryptionConfiguration?.kmsKey, observed.encryptionConfiguration?.kmsKey),
  },
  "imageScanningConfiguration.scanOnPush": { default: false, protects: true },
  imageTagMutability: { description: "Whether a tag can move to another image.", default: "MUTABLE", protects: true },
  imageTagMutabilityExclusionFilters: {
    unordered: true,
    // The filters protect while they name the immutable tags, or while imageTagMutability is itself undeclared.
    protects: (_live, { imageTagMutability }) => !imageTagMutability || imageTagMutability === "MUTABLE_WITH_EXCLUSION",
  },
  lifecyclePolicy: { ...jsonDocument, normalize: lifecycleMeaning, default: "", to: "lifecyclePolicyText" },
  policy: { ...resourcePolicy, to: "policyText" },
};

type Mutability = Pick<Spec, "imageTagMutability" | "imageTagMutabilityExclusionFilters">;

/** The call replaces both fields. Undeclared filters stay while the mutability setting has a use for them. */
export function mutabilityInput({ whole, declared }: AwsChange<Mutability>): object {
  const { imageTagMutability } = whole;
  const { imageTagMutabilityExclusionFilters: filters } = imageTagMutability?.endsWith("_WITH_EXCLUSION")
    ? whole
    : declared;
  return { imageTagMutability, imageTagMutabilityExclusionFilters: unlessEmpty(filters) };
}

/** An empty list of a rule's tag prefixes or patterns means the same as none. */
export function lifecycleMeaning(text: Json): Json {
  return withoutEmptyLists(jsonDocument.normalize(text));
}

function withoutEmptyLists(value: Json = null): Json {
  if (Array.isArray(value)) return value.map(withoutEmptyLists).map(canonical).sort();
  if (!isJsonObject(value)) return value;
  return filterEntries(mapValues(value, withoutEmptyLists), (_name, member) => canonical(member) !== "[]");
}
