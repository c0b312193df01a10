import { type ArmRules, arm, asoKinds } from "moorline";

const {
  CHANGED_SETTINGS,
  CREATE_ONLY,
  each,
  exceptBuiltIn,
  FLEXIBLE_SERVER,
  lowerCase,
  PROTECTS,
  SERVER_PARAMETER,
  UNSHOWN,
  WORD,
} = arm;

/** MySQL 8 shows `utf8` as `utf8mb3`. */
const CHARACTER_SET: ArmRules = { normalize: (name) => lowerCase(name).replace(/^utf8mb3/, "utf8") };

export default asoKinds("dbformysql", {
  FlexibleServer: {
    lasting: true,
    fields: {
      ...FLEXIBLE_SERVER,
      ...each(
        ["createMode", "restorePointInTime", "sourceServerResourceId", "sourceServerResourceReference"],
        CREATE_ONLY,
      ),
      ...each(
        ["dataDirPath", "storageType", "storageUrl"].map((name) => `importSourceProperties.${name}`),
        UNSHOWN,
      ),
      // The server looks up its Entra users with its identity.
      "identity.type": { ...PROTECTS, loweredBy: "another type" },
      lowerCaseTableNames: PROTECTS,
    },
    exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } },
  },
  FlexibleServersAdministrator: { fields: { sid: PROTECTS } },
  FlexibleServersConfiguration: {
    ...SERVER_PARAMETER,
    fields: { ...SERVER_PARAMETER.fields, currentValue: { ...WORD, ...PROTECTS } },
    importing: CHANGED_SETTINGS,
  },
  FlexibleServersDatabase: {
    lasting: true,
    fields: { charset: CHARACTER_SET, collation: CHARACTER_SET },
    importing: exceptBuiltIn("mysql", "sys", "information_schema", "performance_schema"),
  },
});
