import { arm, asoKinds } from "moorline";

const { CHANGED_SETTINGS, exceptBuiltIn, SERVER_PARAMETER, WORD } = arm;

export default asoKinds("dbformariadb", {
  Configuration: { ...SERVER_PARAMETER, importing: CHANGED_SETTINGS },
  Database: {
    lasting: true,
    fields: { charset: WORD, collation: WORD },
    importing: exceptBuiltIn("mysql", "sys", "information_schema", "performance_schema"),
  },
  Server: { lasting: true, exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } } },
});
