harmlessResets:
  [contributorInsights, globalSecondaryIndexes, sseSpecification, streamSpecification, tableClass, timeToLive]
