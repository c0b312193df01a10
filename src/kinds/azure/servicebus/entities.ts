/* What queues, topics and subscriptions have in common. */

import { arm, asJsonObject, type FieldFacts, type JsonObject, withPath } from "moorline";

const { each, FIXED, lowerCase, OFF, OMITTED, ON, SAFEGUARD, secondsOf } = arm;

const USUAL_DUPLICATE_WINDOW = "PT10M";

/** Fields of queues, topics and subscriptions. The default durations depend on the tier, so they are reset by omission. */
export const lifetimeFields: FieldFacts = {
  autoDeleteOnIdle: OMITTED,
  defaultMessageTimeToLive: OMITTED,
  duplicateDetectionHistoryTimeWindow: {
    ...OMITTED,
    protects: (live) => Number(secondsOf(live)) > Number(secondsOf(USUAL_DUPLICATE_WINDOW)),
    loweredBy: `it as ${USUAL_DUPLICATE_WINDOW}`,
  },
  enableBatchedOperations: ON,
};

const PARTITIONS = 16;
const FOR_EVER = "P10675199DT2H48M5.4775807S";

/**
 * A queue or topic does not show its tier, so the tier is inferred: only Premium allows larger messages than this. Old
 * api-versions omit the size too.
 */
const STANDARD_MESSAGE_KILOBYTES = 256;

/** Below the Premium tier, a partitioned entity has the declared size in each partition, and Azure shows their sum. */
function partitionSize({
  enablePartitioning,
  maxSizeInMegabytes: size,
  maxMessageSizeInKilobytes,
}: JsonObject): number | undefined {
  const isBelowPremium = Number(maxMessageSizeInKilobytes) <= STANDARD_MESSAGE_KILOBYTES;
  if (enablePartitioning !== true || !isBelowPremium) return undefined;
  const isSum = typeof size === "number" && size % (PARTITIONS * 1024) === 0;
  return isSum ? size / PARTITIONS : undefined;
}

/**
 * Fixes a reply for a PUT, which takes the size of one partition. The Basic tier also rejects any `autoDeleteOnIdle`,
 * even the default that it returns.
 */
export function writableIntake(reply: JsonObject): JsonObject {
  const properties = asJsonObject(reply.properties);
  const size = partitionSize(properties);
  const sized = size === undefined ? reply : withPath(reply, "properties.maxSizeInMegabytes", size);
  return properties.autoDeleteOnIdle === FOR_EVER ? withPath(sized, "properties.autoDeleteOnIdle", undefined) : sized;
}

/** Fields of the entities that messages are sent to: queues and topics. */
export const intakeFields: FieldFacts = {
  enableExpress: OFF,
  enablePartitioning: { ...OFF, ...FIXED },
  maxMessageSizeInKilobytes: OMITTED,
  maxSizeInMegabytes: {
    default: 1024,
    ignoreWhen: (desired, observed) =>
      partitionSize(observed) === desired.maxSizeInMegabytes
        ? `Azure shows the size of all ${PARTITIONS} partitions together`
        : undefined,
  },
  requiresDuplicateDetection: { ...OFF, ...FIXED },
};

/** Fields of the entities that messages are received from: queues and subscriptions. */
export const deliveryFields: FieldFacts = {
  deadLetteringOnMessageExpiration: SAFEGUARD,
  // Azure may return the name of a queue or a topic as its URL.
  ...each(["forwardDeadLetteredMessagesTo", "forwardTo"], {
    ...OMITTED,
    normalize: (value) => lowerCase(value).replace(/^\w+:\/\/[^/]+\//, ""),
  }),
  lockDuration: { default: "PT1M" },
  maxDeliveryCount: { default: 10 },
  requiresSession: { ...OFF, ...FIXED },
};
