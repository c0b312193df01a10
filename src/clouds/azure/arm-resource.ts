/* Turns the data of an ARM type into a kind definition. */

import type { Identity } from "../../kind/definition.ts";
import { SECOND } from "../../util/clock.ts";
import type { JsonObject } from "../../util/json.ts";
import { ensure } from "../../util/memo.ts";
import { identityFields, idOf } from "./address.ts";
import type { ArmApi } from "./api.ts";
import { type CallSettings, callsOf, declaresHiddenTag, ignoredTagMatcher } from "./calls.ts";
import { classify } from "./classify.ts";
import type { ArmKindDefinition, AzureFacts } from "./definition.ts";
import { exportsOf } from "./exports.ts";
import { expandRules } from "./field-rules.ts";
import type { ArmMembers } from "./fields.ts";
import type { ArmKind } from "./kind.ts";
import { hasRoomForOwner } from "./tags.ts";
import { apiVersionOf, chooseVersion, defaultApiVersion, fieldsAt, fieldsFor, hasDeclared } from "./versions.ts";

/** A read of one resource goes to the resource provider that has just written it, so it lags only briefly. */
const LAG = 2 * SECOND;

/** Defines an Azure kind. It gets `owner` and `azureName`, the owner tag, and the polling of long operations. */
export function armResource(given: ArmKind): ArmKindDefinition {
  const missing = (["type", "versions", "fields"] as const).filter((name) => !given[name]);
  if (missing.length > 0)
    throw new Error(`${given.kind ?? "A kind"} is not well defined (it lacks ${missing.join(", ")})`);
  const data = given.singleton ? { ...given, fixedName: "default", undeletable: true } : given;
  const general = definitionOf(settingsOf(data, data.fields, defaultApiVersion(data)), {});
  const versionFor: AzureFacts["versionFor"] = (spec, asked) => chooseVersion(data, spec, [], asked);
  return { ...general, azure: { ...general.azure, data, versionFor }, specialize: specializerOf(data) };
}

function settingsOf(data: ArmKind, fields: ArmMembers, apiVersion: string): CallSettings {
  const tagsAt = fields.tags && !data.untagged ? "tags" : undefined;
  return { ...data, fields: expandRules(fields), tagsAt, apiVersion, isIgnoredTag: ignoredTagMatcher([], {}) };
}

/** Most objects need only the definition for their api-version, which they share. */
function specializerOf(data: ArmKind): ArmKindDefinition["specialize"] {
  const shared = new Map<string, ArmKindDefinition>();
  return (spec, managed, prefixes, asked) => {
    const apiVersion = data.apiVersion ?? apiVersionOf(chooseVersion(data, spec, managed, asked));
    const own = fieldsFor(data, spec, asked);
    const settingsFor = (fields: ArmMembers, declared: JsonObject): CallSettings =>
      settingsOf(data, data.apiVersion ? fields : fieldsAt(fields, apiVersion, declared), apiVersion);
    const isUsual =
      prefixes.length === 0 &&
      !declaresHiddenTag(spec.tags) &&
      hasRoomForOwner(data.type, spec.tags) &&
      hasDeclared(own, spec, apiVersion);
    return isUsual
      ? ensure(shared, apiVersion, () => definitionOf(settingsFor(data.fields, {}), {}))
      : definitionOf({ ...settingsFor(own, spec), isIgnoredTag: ignoredTagMatcher(prefixes, spec.tags) }, spec);
  };
}

/** `declared` is the spec of the object that the definition is for, or empty for the kind in general. */
export function definitionOf(settings: CallSettings, declared: JsonObject): ArmKindDefinition {
  const { service, kind, plural, description, version, lasting, resolveNames, options, withoutConsent } = settings;
  return {
    group: `${service}.azure.com`,
    version,
    kind,
    plural,
    description,
    fields: { ...identityFields(settings), ...settings.fields },
    preserveUnknownFields: true,
    identity: identityOf(settings),
    global: true,
    mayOverride: true,
    lag: LAG,
    lasting,
    singleton: settings.undeletable,
    classify: (error, sent) => classify(error, sent, settings.errors),
    options,
    withoutConsent,
    resolveNames,
    ...callsOf(settings, declared),
    azure: factsOf(settings),
  };
}

/**
 * A resource is named by its ARM id. It is adopted through `owner` and `azureName`, so there are no adoption fields.
 */
function identityOf(settings: CallSettings): Identity<ArmApi> {
  return {
    adoptionKeys: [],
    canonicalId: ({ id = "" }) => id.toLowerCase(),
    fromSpec: (api, spec) => idOf(settings, api, spec),
    fromStatus: ({ id }) => (typeof id === "string" && id !== "" ? { id } : undefined),
    fromAdoption: async () => undefined,
  };
}

function factsOf(settings: CallSettings): AzureFacts {
  const { service, category, versions, hub, type, operatorOptions = {}, childScope } = settings;
  return {
    service,
    category,
    versions,
    hub,
    operatorOptions,
    childScope,
    exports: exportsOf(settings),
    defaultName: settings.defaultName ?? (({ metadata }) => metadata.name),
    typeOf: () => type,
  };
}
