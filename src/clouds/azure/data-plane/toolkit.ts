/* What defines the kinds that are no ARM resources. The package exports this module as `dataPlane`. */

export type { Account } from "./account.ts";
export type { AzureApi } from "./api.ts";
export { dataPlaneKind as kind } from "./definition.ts";
export type { Session } from "./session.ts";
export { databaseUser } from "./user.ts";
export { GRANTS, localUser, nameWithin, roles, serverAdminUsername, withMembers } from "./user-fields.ts";
