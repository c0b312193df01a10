import { arm, asoKinds } from "moorline";

const { WORD } = arm;

const READY = { at: "state", states: ["Ready", "Succeeded", "Failed", "Canceled"] };

export default asoKinds("dbforpostgresql", {
  FlexibleServer: {
    writableIn: READY,
    lasting: true,
    exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } },
  },
  FlexibleServersBackup: { lasting: true },
  FlexibleServersConfiguration: { fields: { value: WORD } },
  FlexibleServersDatabase: { lasting: true, ownerWritableIn: READY, fields: { charset: WORD, collation: WORD } },
  FlexibleServersFirewallRule: { ownerWritableIn: READY },
});
