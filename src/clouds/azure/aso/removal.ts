/*
 * What removing a field from a manifest does, where its kind does not say. The next PUT leaves the field out, which
 * resets it. But ASO's API does not give Azure's defaults, so a field whose path suggests a protection, a capacity or a
 * choice that cannot be undone keeps its live value until another is declared.
 */

import { isWhole } from "../../../kind/field.ts";
import { mapValues } from "../../../util/json.ts";
import type { ArmField, ArmMembers, ArmRules } from "../fields.ts";

const ACCESS =
  "public|private|access|acl|firewall|network|subnet|vnet|iprule|iprange|ipfilter|restrict|allow|deny|block|bypass|isolat|waf|quarantine|trust|disable|internal|external|ingress|egress|outbound|cidr";
const SIGN_IN =
  "auth|aad|azuread|activedirectory|rbac|identity|oidc|admin|credential|password|secret|token|ssh|principal|require|enforce|validat|verif|expir|condition|scope|filter";
const ENCRYPTION = "encrypt|tls|ssl|https|cert|key|cipher|protocol|cmk|confidential|fips";
const DATA =
  "retention|retain|backup|snapshot|restore|recover|delet|purge|protect|lock|immutab|versioning|ttl|timetolive|persist|archive|capture|deadletter|evict|storage|disk|volume|mount|data|schema|index|partition|shard|aof|rdb";
const AVAILABILITY =
  "sku|tier|capacity|size|count|replica|redundan|availab|zone|location|region|failover|geo|throughput|scal|version|upgrade|quota|pool|profile|capabilit|kind|mode|config";
const OVERSIGHT =
  "security|defender|threat|audit|policy|policies|log|diagnostic|monitor|alert|scan|enable|state|status";

const PROTECTING = new RegExp([ACCESS, SIGN_IN, ENCRYPTION, DATA, AVAILABILITY, OVERSIGHT].join("|"), "i");

/** Fields that only describe, whatever they lie in. */
const DESCRIBING = /^(tags|metadata|description|displayName|friendlyName|\w*labels|annotations)$/i;

/** Gives each leaf the rules for its removal that it does not state. */
export function withRemovalRules(members: ArmMembers, prefix = "", inherited?: ArmRules["protects"]): ArmMembers {
  return mapValues(members, (field, name) => {
    const path = prefix + name;
    // Half of an alternative is no valid body, so its members stay or go together.
    const protects = field.protects ?? inherited ?? (field.variant && anyProtects(field, path) ? true : undefined);
    if (field.members && !field.atomic && !isWhole(field))
      return { ...field, protects: undefined, members: withRemovalRules(field.members, `${path}.`, protects) };
    if (field.secret || field.writeOnly || field.immutable) return field;
    return {
      whenOmitted: field.default === undefined ? "clear" : undefined,
      emptyIsValue: field.type === "string" && !field.compareAs,
      loweredBy: loweringOf(field),
      ...field,
      protects: protects ?? anyProtects(field, path),
    };
  });
}

function anyProtects({ members }: ArmField, path: string): boolean {
  if (DESCRIBING.test(path.replace(/.*\./, ""))) return false;
  return PROTECTING.test(path) || Object.entries(members ?? {}).some(([name, member]) => anyProtects(member, name));
}

function loweringOf({ type, reference, default: usual }: ArmField): string | undefined {
  if (reference) return "it as {armId: none}";
  if (usual !== undefined || type === "list" || type === "map") return undefined;
  return type === "string" ? 'another value, or "" for none' : "the value that it should have";
}
