import type { EncryptionConfiguration } from "@aws-sdk/client-network-firewall";
import { awsService, linkRoleOf, SECOND, USES_KEY, useKeyVia } from "moorline";

export const networkfirewall = awsService({
  name: "networkfirewall",
  actionPrefix: "network-firewall",
  sdk: () => import("@aws-sdk/client-network-firewall"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: { absent: ["ResourceNotFoundException"], terminal: ["InvalidRequestException"] },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      linkRoleOf(["network-firewall"], "The first firewall makes the service's linked role"),
      useKeyVia("network-firewall", "A resource may be encrypted with a customer's key", [
        "kms:CreateGrant",
        "kms:Decrypt",
        "kms:DescribeKey",
        "kms:GenerateDataKey",
      ]),
    ],
    leftOut:
      "A firewall's logging also needs the logs:*LogDelivery actions, and to read and write the resource policy of its log group or bucket.",
  },
});

export const encrypted = { members: { KeyId: { dependsOn: USES_KEY } } };

interface Encrypted {
  EncryptionConfiguration?: EncryptionConfiguration;
}

/** The live key has no place in a request for a key of AWS's own. */
export function encryptionOf({ whole, declared }: Record<"whole" | "declared", Encrypted>): Encrypted {
  const { EncryptionConfiguration: config } = whole;
  const KeyId = config?.Type === "CUSTOMER_KMS" ? config.KeyId : declared.EncryptionConfiguration?.KeyId;
  return { EncryptionConfiguration: config && { ...config, KeyId } };
}
