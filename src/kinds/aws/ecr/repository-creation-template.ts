import type { RepositoryCreationTemplate, CreateRepositoryCreationTemplateRequest as Spec } from "@aws-sdk/client-ecr";
import { type AwsChange, jsonDocument, keyMeaning, resourcePolicy } from "moorline";
import { ecr } from "./service.ts";
import { lifecycleMeaning, mutabilityInput, fields as ofRepository } from "./spec.ts";

export default ecr.resource<Spec, RepositoryCreationTemplate, "prefix">("RepositoryCreationTemplate", {
  description: "The settings of the repositories that Amazon ECR creates by itself under a prefix.",
  id: "prefix",
  modelOnly: true,
  errors: { absent: ["TemplateNotFoundException"], terminal: ["InvalidParameterException"] },
  fields: {
    prefix: { immutable: true },
    appliedFor: { unordered: true },
    customRoleArn: { default: "", namesPrincipal: true },
    description: { default: "" },
    "encryptionConfiguration.encryptionType": { default: "AES256", protects: true },
    "encryptionConfiguration.kmsKey": { normalize: keyMeaning },
    imageTagMutability: { default: "MUTABLE", protects: true },
    imageTagMutabilityExclusionFilters: {
      unordered: true,
      protects: ofRepository.imageTagMutabilityExclusionFilters?.protects,
    },
    lifecyclePolicy: { ...jsonDocument, normalize: lifecycleMeaning, default: "" },
    repositoryPolicy: resourcePolicy,
    resourceTags: { unordered: true },
  },

  create: {
    op: "createRepositoryCreationTemplate",
    at: "repositoryCreationTemplate",
    uid: "createdAt",
    omitEmpty: ["imageTagMutabilityExclusionFilters"],
  },
  read: {
    op: "describeRepositoryCreationTemplates",
    idAs: "prefixes",
    at: "repositoryCreationTemplates",
    uid: "createdAt",
  },
  // ECR checks the role against the key and the tags, so one call has them all.
  update: [
    {
      op: "updateRepositoryCreationTemplate",
      fields: "others",
      input: (change) => ({ ...mutabilityInput(change), ...encryptionInput(change) }),
    },
  ],
  delete: "deleteRepositoryCreationTemplate",
  list: { op: "describeRepositoryCreationTemplates", at: "repositoryCreationTemplates" },
});

/** AES256 takes no key, so a change to it drops one that is not declared. */
function encryptionInput({ changed, declared, whole }: AwsChange<Spec>): object {
  if (!changed.encryptionConfiguration) return {};
  const { encryptionType } = whole.encryptionConfiguration ?? {};
  const { kmsKey } = (encryptionType === "AES256" ? declared : whole).encryptionConfiguration ?? {};
  return { encryptionConfiguration: { encryptionType, kmsKey } };
}
