import { arm, asoKinds } from "moorline";

const { CHANGED_SETTINGS, exceptBuiltIn, WORD } = arm;

const READY = { at: "state", states: ["Ready", "Succeeded", "Failed", "Canceled"] };

export default asoKinds("dbforpostgresql", {
  FlexibleServer: {
    writableIn: READY,
    lasting: true,
    exports: { secrets: { fullyQualifiedDomainName: "fullyQualifiedDomainName" } },
  },
  FlexibleServersBackup: { lasting: true },
  FlexibleServersConfiguration: { fields: { value: WORD }, importing: CHANGED_SETTINGS },
  FlexibleServersDatabase: {
    lasting: true,
    ownerWritableIn: READY,
    fields: { charset: WORD, collation: WORD },
    importing: exceptBuiltIn("postgres", "azure_sys", "azure_maintenance"),
  },
  FlexibleServersFirewallRule: { ownerWritableIn: READY },
});
