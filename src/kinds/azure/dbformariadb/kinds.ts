import { arm, asoKinds } from "moorline";

const { WORD } = arm;

export default asoKinds("dbformariadb", {
  Configuration: { fields: { value: WORD } },
  Database: { lasting: true, fields: { charset: WORD, collation: WORD } },
  Server: { lasting: true, exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } } },
});
