/*
 * What removing a field from a manifest does, where its kind does not say. The next PUT leaves the field out, which
 * resets it. But ASO's API does not give Azure's defaults, so a field whose path suggests a protection, a capacity or a
 * choice that cannot be undone keeps its live value until another is declared.
 */

import { isWhole } from "../../../kind/field.ts";
import { asJsonObject, getPath, type JsonObject, mapValues } from "../../../util/json.ts";
import { IDENTITY_RULES } from "../common-fields.ts";
import type { ArmField, ArmMembers, ArmRules } from "../fields.ts";
import { sameName } from "../id.ts";

const ACCESS =
  "public|private|access|acl|firewall|network|subnet|vnet|iprule|iprange|ipfilter|restrict|allow|deny|block|bypass|isolat|waf|quarantine|trust|disable|internal|external|ingress|egress|outbound|cidr";
const SIGN_IN =
  "auth|aad|azuread|activedirectory|rbac|identity|oidc|admin|credential|password|secret|token|ssh|principal|require|enforce|validat|verif|expir|condition|scope|filter|federated|tenant";
const ENCRYPTION = "encrypt|tls|ssl|https|cert|key|cipher|protocol|cmk|confidential|fips";
const DATA =
  "retention|retain|backup|snapshot|restore|recover|delet|purge|protect|lock|immutab|versioning|ttl|timetolive|persist|archive|capture|deadletter|evict|storage|disk|volume|mount|data|schema|index|partition|shard|aof|rdb";
const AVAILABILITY =
  "sku|tier|capacity|size|count|replica|redundan|availab|zone|location|region|failover|geo|throughput|scal|version|upgrade|quota|pool|profile|capabilit|kind|mode|config|iops|bandwidth";
const OVERSIGHT =
  "security|defender|threat|audit|policy|policies|log|diagnostic|monitor|alert|scan|enable|state|status";
const CHOSEN_ONCE = "plan\\b|license|collation|charset|ostype|generation|hibernat|placement|hostgroup";

const PROTECTING = new RegExp([ACCESS, SIGN_IN, ENCRYPTION, DATA, AVAILABILITY, OVERSIGHT, CHOSEN_ONCE].join("|"), "i");

/** Fields that only describe, whatever they lie in. */
const DESCRIBING = /^(tags|metadata|description|displayName|friendlyName|\w*labels|annotations)$/i;

/** Text for people, which may go even from an object whose members stay together. */
const PROSE = /^(description|displayName|friendlyName)$/;

/** Flags that guard while they are on, and flags that grant while they are on. */
const GUARD = /^(disable|require|enforce|restrict|prevent)|encryption|protection/i;
const GRANT = /^allow/i;

/** Matches the id of an identity, a vault as the source of a key, and a URL in a vault. */
const USES_IDENTITY = /\/userAssignedIdentities\/|"Microsoft\.KeyVault"|https:\/\/[\w-]+\.(vault|managedhsm)\./i;

/** A system-assigned identity cannot be restored. Another is needed while a field names it, or a key in a vault. */
function needsIdentity({ identity, tags: _tags, ...others }: JsonObject): boolean {
  return /SystemAssigned/i.test(String(asJsonObject(identity).type)) || USES_IDENTITY.test(JSON.stringify(others));
}

const BY_PATH: Record<string, ArmRules> = {
  "identity.type": {
    ...IDENTITY_RULES["identity.type"],
    protects: (_live, _declared, observed) => needsIdentity(observed),
  },
  "identity.userAssignedIdentities": {
    protects: (_live, declared, observed) => !getPath(declared, "identity.type") && needsIdentity(observed),
  },
};

type Inherited = Pick<ArmRules, "protects" | "leftOutWhen">;

/** Gives each leaf the rules for its removal that it does not state. */
export function withRemovalRules(members: ArmMembers, prefix = "", inherited: Inherited = {}): ArmMembers {
  return mapValues(members, (own, name) => {
    const path = prefix + name;
    const field = withGeneralRules(own, path, inherited);
    if (field.members && !field.atomic && !isWhole(field)) {
      // Half of an alternative is no valid body, so its members stay or go together.
      const protects = field.protects ?? (field.variant && anyProtects(field, path) ? true : undefined);
      const members = withRemovalRules(field.members, `${path}.`, { protects, leftOutWhen: field.leftOutWhen });
      return { ...field, protects: undefined, members };
    }
    if (own.secret || own.writeOnly || own.immutable) return own;
    return {
      whenOmitted: field.default === undefined ? "clear" : undefined,
      emptyIsValue: field.type === "string" && !field.compareAs,
      loweredBy: loweringOf(field),
      ...field,
      protects: unlessLeftOut(field, field.protects ?? guessProtects(field, path)),
    };
  });
}

function withGeneralRules(field: ArmField, path: string, { protects, leftOutWhen }: Inherited): ArmField {
  const isProse = PROSE.test(nameOf(path)) && !field.required;
  const general = BY_PATH[path];
  return {
    leftOutWhen,
    ...general,
    ...field,
    protects: field.protects ?? (isProse ? false : (protects ?? general?.protects)),
  };
}

function nameOf(path: string): string {
  return path.replace(/.*\./, "");
}

/** A switch that is already in its open position protects nothing. */
function guessProtects(field: ArmField, path: string): ArmRules["protects"] {
  const name = nameOf(path);
  if (!anyProtects(field, path)) return false;
  if (name === "publicNetworkAccess") return (live) => !sameName(String(live), "Enabled");
  if (field.type !== "boolean" || field.required) return true;
  if (GRANT.test(name)) return (live) => live === false;
  return GUARD.test(name) ? (live) => live === true : true;
}

/** A value that Azure would refuse cannot stay. */
function unlessLeftOut({ leftOutWhen }: ArmField, protects: ArmRules["protects"]): ArmRules["protects"] {
  if (!leftOutWhen || !protects) return protects;
  return (live, declared, observed, siblings) =>
    !leftOutWhen(declared, observed) && (protects === true || protects(live, declared, observed, siblings));
}

function anyProtects({ members }: ArmField, path: string): boolean {
  if (DESCRIBING.test(nameOf(path))) return false;
  return PROTECTING.test(path) || Object.entries(members ?? {}).some(([name, member]) => anyProtects(member, name));
}

function loweringOf({ type, reference, default: usual }: ArmField): string | undefined {
  if (reference) return "it as {armId: none}";
  if (usual !== undefined || type === "list" || type === "map") return undefined;
  return type === "string" ? 'another value, or "" for none' : "the value that it should have";
}
