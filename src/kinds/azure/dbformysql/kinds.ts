import { type ArmRules, arm, asoKinds } from "moorline";

const { CHANGED_SETTINGS, exceptBuiltIn, lowerCase, WORD } = arm;

/** MySQL 8 shows `utf8` as `utf8mb3`. */
const CHARACTER_SET: ArmRules = { normalize: (name) => lowerCase(name).replace(/^utf8mb3/, "utf8") };

export default asoKinds("dbformysql", {
  FlexibleServer: { lasting: true, exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } } },
  FlexibleServersConfiguration: { fields: { value: WORD }, importing: CHANGED_SETTINGS },
  FlexibleServersDatabase: {
    lasting: true,
    fields: { charset: CHARACTER_SET, collation: CHARACTER_SET },
    importing: exceptBuiltIn("mysql", "sys", "information_schema", "performance_schema"),
  },
});
