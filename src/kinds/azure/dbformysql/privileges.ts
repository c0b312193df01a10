/* MySQL's privileges: which words are valid, and what to grant and revoke. */

import { asJsonObject, asList, differenceOf, type Json, quote } from "moorline";

const GRANT_OPTION = "GRANT OPTION";

const OF_DATABASE = [
  ...["SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "DROP", "REFERENCES", "INDEX", "ALTER", "EXECUTE", "EVENT"],
  ...["CREATE TEMPORARY TABLES", "LOCK TABLES", "CREATE VIEW", "SHOW VIEW", "CREATE ROUTINE", "ALTER ROUTINE"],
  "TRIGGER",
];

/** The static privileges. Versions and plugins add dynamic ones, each a word with an underscore. */
const OF_SERVER = [
  ...OF_DATABASE,
  ...["RELOAD", "PROCESS", "SHOW DATABASES", "REPLICATION SLAVE", "REPLICATION CLIENT", "CREATE USER", "CREATE ROLE"],
  ...["DROP ROLE", "CREATE TABLESPACE", "FILE", "SHUTDOWN", "SUPER"],
];

/** Where privileges apply: a database's name, or `SERVER`. */
export type Level = string;

export const SERVER: Level = "";

export type Grants = Map<Level, string[]>;

export interface GrantChange {
  verb: "GRANT" | "REVOKE";
  level: Level;
  privileges: string[];
}

function normalize(privilege: Json): string {
  return String(privilege)
    .trim()
    .replace(/\s+/g, " ")
    .toUpperCase()
    .replace(/^ALL PRIVILEGES$/, "ALL");
}

/** Privileges are keywords and cannot be quoted, so nothing else may reach a statement. */
export function isPrivilege(word: string, isServerWide: boolean): boolean {
  if (["ALL", "USAGE", GRANT_OPTION].includes(word)) return true;
  return isServerWide ? OF_SERVER.includes(word) || /^[A-Z]+(_[A-Z]+)+$/.test(word) : OF_DATABASE.includes(word);
}

/** For the rule `validate` of a list of privileges. */
export function privilegesOf(level: "the server" | "a database"): (words: Json) => string | undefined {
  return (words) => {
    const invalid = asList(words).find((word) => !isPrivilege(normalize(word), level === "the server"));
    return invalid === undefined ? undefined : `has ${quote(String(invalid))}, which is no privilege of ${level}`;
  };
}

export function serverGrants(privileges: Json | undefined): Grants {
  return new Map([[SERVER, asList(privileges).map(normalize)]]);
}

/** Azure's servers compare the names of databases without case, and record grants in lower case. */
export function databaseGrants(byDatabase: Json | undefined): Grants {
  const grants: Grants = new Map();
  for (const [database, privileges] of Object.entries(asJsonObject(byDatabase))) {
    const level = database.toLowerCase();
    grants.set(level, [...(grants.get(level) ?? []), ...asList(privileges).map(normalize)]);
  }
  return grants;
}

/** The statements that turn the present grants into the wanted ones. Every GRANT comes before the first REVOKE. */
export function grantChanges(wanted: Grants, present: Grants): GrantChange[] {
  const levels = [...new Set([...wanted.keys(), ...present.keys()])];
  const changes = levels.flatMap((level) => changesAt(level, wanted.get(level) ?? [], present.get(level) ?? []));
  return changes
    .filter(({ privileges }) => privileges.length > 0)
    .sort((one, other) => one.verb.localeCompare(other.verb));
}

/** `USAGE` is no privilege. `ALL` must be alone in its statement, and nothing is revoked beside it. */
function changesAt(level: Level, wanted: string[], present: string[]): GrantChange[] {
  const real = (words: string[]): string[] => [...new Set(words)].filter((word) => word !== "USAGE");
  const { added, removed } = differenceOf(real(wanted), real(present));
  if (!wanted.includes("ALL"))
    return [
      { verb: "GRANT", level, privileges: added },
      { verb: "REVOKE", level, privileges: removed },
    ];
  const hasAll = (level === SERVER ? OF_SERVER : OF_DATABASE).every((word) => present.includes(word));
  return [
    { verb: "GRANT", level, privileges: hasAll ? [] : ["ALL"] },
    { verb: "GRANT", level, privileges: added.filter((word) => word === GRANT_OPTION) },
  ];
}

/** The privileges in rows of `information_schema`, which show the grant option as a column. */
export function privilegesIn(rows: Json[]): string[] {
  const words = rows
    .map(asJsonObject)
    .flatMap(({ privilege, grantable }) => [String(privilege), ...(grantable === "YES" ? [GRANT_OPTION] : [])]);
  return [...new Set(words)].filter((word) => word !== "USAGE").sort();
}
