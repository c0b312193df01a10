/* One API in one region: which resource and verb each operation stands for. */

import type { SdkObject } from "../../src/clouds/aws/mapping.ts";
import { filterEntries } from "../../src/util/json.ts";
import { ACCOUNT } from "../lab/aws.ts";
import type { SdkApi, SdkOperation } from "../lab/sdk-apis.ts";
import {
  type ErrorCodes,
  type OperationDescription,
  Refusal,
  type ResourceDescription,
  type ServiceDescription,
  type Verb,
  Violation,
} from "./description.ts";
import { exists, Resources } from "./resources.ts";
import { type TagVerb, tagKeysIn, tagsAs, tagsIn, tagVerbOf } from "./tags.ts";

const USUAL_ERRORS: ErrorCodes = {
  absent: "ResourceNotFoundException",
  exists: "ConflictException",
  busy: "ConflictException",
};

export class ModelledService {
  private readonly types: { resources: Resources; errors: ErrorCodes }[] = [];
  private readonly operations = new Map<string, { resources: Resources; described: OperationDescription }>();

  constructor(
    readonly api: SdkApi,
    { arnService = api.signingName, global, errors: shared, resources: types }: ServiceDescription,
    region: string,
  ) {
    const arnPrefix = `arn:aws:${arnService}:${global ? "" : region}:${ACCOUNT}:`;
    for (const [noun, description] of Object.entries(types)) {
      const errors = { ...USUAL_ERRORS, ...shared, ...description.errors };
      const resources = new Resources(noun, description, errors, arnPrefix);
      this.types.push({ resources, errors });
      for (const [name, each] of Object.entries(operationsOf(api, noun, description)))
        this.operations.set(name, { resources, described: typeof each === "string" ? { verb: each } : each });
    }
  }

  mayAnswer(operation: string): boolean {
    return this.operations.has(operation) || tagVerbOf(operation) !== undefined;
  }

  /** Returns nothing for a call about the tags of a resource that only the emulator can have. */
  answer(operation: SdkOperation, input: SdkObject): SdkObject | undefined {
    const known = this.operations.get(operation.name);
    if (known) return known.resources.answer({ operation, described: known.described, input });
    return this.answerTags(tagVerbOf(operation.name), operation, input);
  }

  private answerTags(verb: TagVerb | undefined, operation: SdkOperation, input: SdkObject): SdkObject | undefined {
    // Auto Scaling names the resource in each tag.
    const inTags = (tags: unknown): unknown[] => [tags].flat().flatMap((tag) => Object(tag).ResourceId ?? []);
    const names = Object.entries(input).flatMap(([member, value]) => (/^tag/i.test(member) ? inTags(value) : value));
    for (const { resources, errors } of this.types) {
      const resource = resources.all.find((each) => names.some((name) => resources.isNamedBy(each, name)));
      if (resource === undefined) continue;
      if (!exists(resource) && verb !== "list") throw new Refusal(errors.absent, "The resource was not found");
      if (resource.original && verb !== "list") throw new Violation(`${operation.name} wrote to a sibling`);
      if (verb === "add") resource.tags = { ...resource.tags, ...tagsIn(input) };
      if (verb === "remove") resource.tags = filterEntries(resource.tags, (key) => !tagKeysIn(input).includes(key));
      const shown = Object.entries(operation.output.getMemberSchemas()).filter(([name]) => /tag(s|List)$/i.test(name));
      return Object.fromEntries(shown.map(([name, member]) => [name, tagsAs(member, resource.tags)]));
    }
    return undefined;
  }
}

function operationsOf(
  api: SdkApi,
  noun: string,
  description: ResourceDescription,
): Required<ResourceDescription>["operations"] {
  const plural = /[^aeiou]y$/.test(noun) ? `${noun.slice(0, -1)}ies` : noun + (/(s|x|ch)$/.test(noun) ? "es" : "s");
  const usual: Record<string, Verb> = {
    [`Create${noun}`]: "create",
    [`Describe${noun}`]: "read",
    [`Get${noun}`]: "read",
    [`Update${noun}`]: "update",
    [`Modify${noun}`]: "update",
    [`Delete${noun}`]: "delete",
    [`Describe${plural}`]: "list",
    [`List${plural}`]: "list",
  };
  const unknown = Object.keys(description.operations ?? {}).find((name) => !api.operations.has(name));
  if (unknown) throw new Violation(`The description of ${noun} has ${unknown}, which ${api.name} lacks`);
  return { ...filterEntries(usual, (name) => api.operations.has(name)), ...description.operations };
}
