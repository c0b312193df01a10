import type { CreateBrokerRequest, DescribeBrokerResponse } from "@aws-sdk/client-mq";
import { aliasResolved, ignoreCase, keyMeaning, USES_KEY } from "moorline";
import { observedOf } from "./observed.ts";
import { mq } from "./service.ts";
import { isRabbit, userRules, users } from "./users.ts";

/** Amazon MQ takes ACTIVEMQ and EFS, and shows ActiveMQ and efs. */
const ANY_CASE = { normalize: ignoreCase };

export default mq.resource<CreateBrokerRequest, DescribeBrokerResponse, "BrokerId">("Broker", {
  description: "An ActiveMQ or RabbitMQ broker of Amazon MQ.",
  id: { assigned: "BrokerId", scan: {} },
  lasting: true,
  fields: {
    AuthenticationStrategy: ANY_CASE,
    BrokerName: { name: "name" },
    "EncryptionOptions.KmsKeyId": {
      normalize: keyMeaning,
      dependsOn: USES_KEY,
      ignoreWhen: (desired, observed) =>
        aliasResolved(desired.EncryptionOptions?.KmsKeyId, observed.EncryptionOptions?.KmsKeyId),
    },
    EngineType: ANY_CASE,
    EngineVersion: { matches: isPatchOf },
    "LdapServerMetadata.ServiceAccountPassword": { writeOnly: true },
    "Logs.Audit": { default: false, protects: true },
    "Logs.General": { default: false },
    "MaintenanceWindowStartTime.DayOfWeek": ANY_CASE,
    SecurityGroups: {
      unordered: true,
      protects: true,
      ignoreWhen: (desired) => (desired.SecurityGroups?.length ? undefined : "a broker keeps at least one group"),
    },
    StorageType: ANY_CASE,
    SubnetIds: { unordered: true },
    Users: userRules,
  },

  create: { op: "createBroker", token: "CreatorRequestId", omitEmpty: ["SecurityGroups", "SubnetIds"] },
  read: {
    op: "describeBroker",
    arn: "BrokerArn",
    state: {
      at: "BrokerState",
      ready: ["RUNNING", "REPLICA"],
      failed: ["CREATION_FAILED", "CRITICAL_ACTION_REQUIRED"],
      deleting: ["DELETION_IN_PROGRESS"],
    },
    map: observedOf,
  },
  update: [
    {
      op: "updateBroker",
      fields: [
        "AuthenticationStrategy",
        "AutoMinorVersionUpgrade",
        "Configuration",
        "EngineVersion",
        "HostInstanceType",
        "LdapServerMetadata",
        "Logs",
        "MaintenanceWindowStartTime",
        "SecurityGroups",
      ],
      input: ({ changed, declared, observed }) => ({
        // The live revision belongs to the live configuration, and not to another that the spec names.
        ...(changed.Configuration && declared.Configuration?.Id && { Configuration: declared.Configuration }),
        // RabbitMQ refuses the switch of the audit log, even if it is off.
        ...(changed.Logs &&
          isRabbit(observed) && { Logs: { ...changed.Logs, Audit: changed.Logs.Audit || undefined } }),
      }),
    },
    users,
  ],
  delete: "deleteBroker",
  list: { op: "listBrokers", at: "BrokerSummaries" },
});

/** Amazon MQ picks the patch of a version such as 3.13, and raises it by itself. */
function isPatchOf(declared: string, observed: string): boolean {
  const [wanted = [], live = []] = [declared, observed].map((version) => version.split(".").map(Number));
  return wanted[0] === live[0] && wanted[1] === live[1] && (wanted[2] ?? 0) <= (live[2] ?? 0);
}
