import { arm, asoKinds, withPath } from "moorline";

const { accessKeys, FOLLOWS_SKU, ORDERED, PROTECTS, RESETS, SENSITIVE } = arm;

export default asoKinds("signalrservice", {
  // Without a version, the certificate follows the latest.
  CustomCertificate: { fields: { keyVaultSecretVersion: RESETS } },
  Replica: { fields: { "sku.tier": FOLLOWS_SKU } },
  SignalR: {
    fields: {
      // Azure keeps each flag that a PUT does not mention.
      features: { ...PROTECTS, extendedBy: { key: "flag" } },
      "networkACLs.ipRules": ORDERED,
      "networkACLs.publicNetwork.allow": RESETS,
      "sku.tier": FOLLOWS_SKU,
      "upstream.templates": ORDERED,
      "upstream.templates.urlTemplate": SENSITIVE,
    },
    // The size is no field, and would contradict another SKU.
    writable: (reply) => withPath(reply, "sku.size", undefined),
    exports: { keys: accessKeys() },
  },
});
