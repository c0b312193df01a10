import { arm, asoKinds, type JsonObject } from "moorline";

const { itemWith, PROTECTS, SENSITIVE } = arm;

/** By the start of its exports' names, the name of each access key. */
const KEYS = {
  primary: "Primary",
  secondary: "Secondary",
  primaryReadOnly: "Primary Read Only",
  secondaryReadOnly: "Secondary Read Only",
};

export default asoKinds("appconfiguration", {
  ConfigurationStore: {
    lasting: true,
    exports: {
      keys: {
        action: "listKeys",
        paged: true,
        names: Object.keys(keysIn({})),
        fromReply: keysIn,
      },
    },
  },
  KeyValue: { fields: { contentType: PROTECTS, value: { ...PROTECTS, ...SENSITIVE } } },
  Snapshot: { lasting: true, fields: { compositionType: PROTECTS } },
});

function keysIn({ value: keys }: JsonObject): JsonObject {
  const entries = Object.entries(KEYS).flatMap(([prefix, name]) => {
    const { id, value, connectionString } = itemWith(keys, "name", name);
    return [
      [`${prefix}Key`, value],
      [`${prefix}KeyID`, id],
      [`${prefix}ConnectionString`, connectionString],
    ];
  });
  return Object.fromEntries(entries);
}
