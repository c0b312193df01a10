import { arm, asoKinds } from "moorline";

const { CHANGED_SETTINGS, exceptBuiltIn, WORD } = arm;

export default asoKinds("dbformariadb", {
  Configuration: { fields: { value: WORD }, importing: CHANGED_SETTINGS },
  Database: {
    lasting: true,
    fields: { charset: WORD, collation: WORD },
    importing: exceptBuiltIn("mysql", "sys", "information_schema", "performance_schema"),
  },
  Server: { lasting: true, exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } } },
});
