/* What the reference says of the Azure kinds that are no ARM resources. */

interface Tested {
  sentence: string;
  /** The column "Tested on" of a field. */
  testedOn(path: string): string;
}

const USERS = "[Database users](../database-users.md)";

function tested(page: string, server: string, testedOn: Tested["testedOn"]): Tested {
  return {
    sentence: `It is no ARM resource: read ${page} too. It was tested on ${server}, and not on Azure.`,
    testedOn,
  };
}

/** By service. */
export const OUTSIDE_ARM: Record<string, Tested> = {
  dbformysql: tested(USERS, "a real MySQL 8.4", (path) => (path.startsWith("aadUser") ? "nothing" : "MySQL")),
  dbforpostgresql: tested(USERS, "a real PostgreSQL 16", () => "PostgreSQL"),
  sql: tested(USERS, "a stand-in for SQL Server", () => "stand-in"),
  entra: tested("[Security groups](../security-groups.md)", "a stand-in for Microsoft Graph", () => "stand-in"),
};
