/**
 * Writes `chart/generated/catalog.json`: what the chart's CRD Job, RBAC and admission policy must know of kinds and
 * annotations, so that a new kind needs no edit of the chart. Helm stores the file in every release, so it has no schemas.
 */

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { crdName } from "../src/controller/cache/crd-state.ts";
import { ACK } from "../src/dialects/ack/names.ts";
import { ADOPTED_RESOURCE, FIELD_EXPORT, IAM_ROLE_SELECTOR } from "../src/dialects/ack/runtime-types.ts";
import { BOOLEANS, OWN, OWN_PREFIX } from "../src/dialects/common/annotations.ts";
import { IF_EXISTS, POLICIES } from "../src/engine/policy.ts";
import { isAddedKind } from "../src/registry/added-kinds.ts";
import { allKinds, awsKinds } from "../src/registry/all-kinds.ts";
import { CLOUDS, type Cloud, type LoadedKind } from "../src/registry/kind-info.ts";
import { findKind, listKinds, serviceNames } from "../src/registry/registry.ts";
import { relatedKindsOf } from "../src/registry/related-kinds.ts";

const OUTPUT = "chart/generated";
const DELETION_POLICIES = ["delete", "retain"];

/** `reads` and `patches` hold the CRD names of related kinds. */
interface KindFacts {
  cloud: Cloud;
  service: string;
  kind: string;
  /** See `isAddedKind`. */
  added?: true;
  optIn?: true;
  reads: string[];
  patches: string[];
  readsSecrets: boolean;
}

/** An annotation that takes one of a few values. */
interface Choice {
  key: string;
  values: readonly string[];
  onNamespaces: boolean;
}

function factsOf({ kind, cloud, service }: LoadedKind): KindFacts {
  const { reads, patches, readsSecrets } = relatedKindsOf(kind);
  const names = { reads: reads.map(crdName), patches: patches.map(crdName) };
  const info = findKind(kind);
  const added = (info && isAddedKind(info)) || undefined;
  return { cloud, service, kind: kind.kind, added, optIn: info?.optIn, ...names, readsSecrets };
}

function spellingsOf(key: string): string[] {
  return [key, key.replace(OWN_PREFIX, "serviceoperator.azure.com/")];
}

function choices(keys: string[], values: readonly string[], onNamespaces: boolean): Choice[] {
  return keys.map((key) => ({ key, values, onNamespaces }));
}

const catalog = {
  services: serviceNames(allKinds),
  clouds: Object.fromEntries(
    CLOUDS.filter((cloud) => cloud !== "plugin").map((cloud) => [cloud, serviceNames(listKinds([cloud]))]),
  ),
  kinds: Object.fromEntries(allKinds.map((entry) => [crdName(entry.kind), factsOf(entry)])),
  commonCrds: [FIELD_EXPORT, ADOPTED_RESOURCE, IAM_ROLE_SELECTOR].map(crdName),
  azureGroups: [...new Set(listKinds(["azure"]).map(({ group }) => group))],
  pair: { policy: spellingsOf(OWN.policy), ifExists: spellingsOf(OWN.ifExists), order: IF_EXISTS },
  choices: [
    ...choices(spellingsOf(OWN.policy), POLICIES, true),
    ...choices(spellingsOf(OWN.ifExists), IF_EXISTS, true),
    ...choices([OWN.paused, OWN.lateInitialize, ACK.readOnly], BOOLEANS, true),
    ...choices([ACK.deletionPolicy], DELETION_POLICIES, true),
    // `recreate` acts once for each value, so it also takes a suffix, as in `true#2`.
    ...choices([OWN.recreate], BOOLEANS, false).map((choice) => ({ ...choice, renewable: true })),
    ...choices([OWN.deleteContents, ACK.adopted], BOOLEANS, false),
    ...choices([ACK.adoptionPolicy], ["adopt", "adopt-or-create"], false),
  ],
  serviceChoices: Object.fromEntries(
    awsKinds.map(({ service, group }) => [
      service.name,
      choices([`${group}/deletion-policy`], DELETION_POLICIES, true),
    ]),
  ),
};

rmSync(OUTPUT, { recursive: true, force: true });
mkdirSync(OUTPUT, { recursive: true });
writeFileSync(`${OUTPUT}/catalog.json`, JSON.stringify(catalog));
