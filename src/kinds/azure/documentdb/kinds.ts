import { arm, asoKinds, type FieldFacts, isEmpty, type JsonObject, type KindFacts } from "moorline";
import { THROUGHPUT, withChangedOptions } from "./throughput.ts";

const {
  azureKind,
  CREATE_ONLY,
  each,
  FIXED,
  guidName,
  hasValue,
  lowerCase,
  ON,
  overLiveItems,
  PROTECTS,
  RESETS,
  SAFEGUARD,
  UNSHOWN,
  within,
  withoutProperties,
} = arm;

/** What lies within an account shows neither its tags nor the options that it was created with. */
const WITHIN_ACCOUNT: FieldFacts = each(
  ["tags", "options.throughput", "options.autoscaleSettings.maxThroughput"],
  UNSHOWN,
);

const RESTORE: FieldFacts = each(
  [
    "createMode",
    ...["restoreSource", "restoreTimestampInUtc", "restoreWithTtlDisabled"].map((name) => `restoreParameters.${name}`),
  ],
  CREATE_ONLY,
);

const STORE: KindFacts = {
  lasting: true,
  fields: { ...WITHIN_ACCOUNT, ...within("resource.", RESTORE) },
  completeUpdate: withChangedOptions,
};

/** An account that is not finished refuses a database with any message. */
const DATABASE: KindFacts = { ...STORE, errors: { transient: ["BadRequest"] } };

const SCRIPT: KindFacts = { fields: { ...WITHIN_ACCOUNT, "resource.body": PROTECTS } };

/** An account with no rule of either sort admits everyone. */
function isOpenWithoutRules(declared: JsonObject): boolean {
  const filtersNetworks = declared.isVirtualNetworkFilterEnabled === true && !isEmpty(declared.virtualNetworkRules);
  return !filtersNetworks && isEmpty(declared.ipRules) && !hasValue(declared, "publicNetworkAccess", "Disabled");
}

const accountFields: FieldFacts = {
  ...RESTORE,
  ...each(
    ["databasesToRestore", "gremlinDatabasesToRestore", "restoreMode", "tablesToRestore"].map(
      (name) => `restoreParameters.${name}`,
    ),
    CREATE_ONLY,
  ),
  ...each(["disableKeyBasedMetadataWriteAccess", "disableLocalAuth", "isVirtualNetworkFilterEnabled"], SAFEGUARD),
  ...each(["ipRules", "virtualNetworkRules"], { protects: (_live, declared) => isOpenWithoutRules(declared) }),
  ...each(["networkAclBypassResourceIds", "networkAclBypassResourceReferences"], RESETS),
  connectorOffer: PROTECTS,
  networkAclBypass: { default: "None", ...RESETS },
};

export default asoKinds("documentdb", {
  CassandraCluster: {
    lasting: true,
    fields: within("properties.", {
      ...each(["azureConnectionMethod", "clusterNameOverride", "extensions"], PROTECTS),
      repairEnabled: { satisfiedBy: undefined },
      restoreFromBackupReference: CREATE_ONLY,
    }),
    errors: { transient: [{ code: "BadRequest", message: /service principal/ }] },
  },
  CassandraDataCenter: {
    lasting: true,
    fields: { "properties.base64EncodedCassandraYamlFragment": PROTECTS },
    ownerWritableIn: { at: "provisioningState", states: ["Succeeded"] },
  },
  DatabaseAccount: {
    lasting: true,
    fields: accountFields,
    completeUpdate: (body, update) => overLiveItems(body, update, "locations", "locationName"),
    // The failed account has to be deleted before another try.
    errors: { terminal: [{ code: "ServiceUnavailable", message: /currently experiencing high demand/ }] },
    exports: {
      secrets: { documentEndpoint: "documentEndpoint" },
      keys: {
        action: "listKeys",
        names: ["primaryMasterKey", "secondaryMasterKey", "primaryReadonlyMasterKey", "secondaryReadonlyMasterKey"],
      },
    },
  },
  MongoCluster: {
    lasting: true,
    fields: within("properties.", {
      ...each(
        [
          "createMode",
          "replicaParameters.sourceLocation",
          "replicaParameters.sourceResourceReference",
          "restoreParameters.pointInTimeUTC",
          "restoreParameters.sourceResourceReference",
        ],
        CREATE_ONLY,
      ),
      previewFeatures: PROTECTS,
    }),
  },
  MongodbDatabase: DATABASE,
  MongodbDatabaseCollection: {
    ...STORE,
    fields: {
      ...STORE.fields,
      "resource.indexes.key.keys": { unordered: false },
      "resource.indexes.options.expireAfterSeconds": UNSHOWN,
      "resource.indexes.options.unique": UNSHOWN,
    },
  },
  MongodbDatabaseCollectionThroughputSetting: THROUGHPUT,
  MongodbDatabaseThroughputSetting: THROUGHPUT,
  // Azure shows the type as its number.
  MongodbRoleDefinition: {
    fields: {
      roleName: PROTECTS,
      type: {
        normalize: lowerCase,
        codec: { toWire: (type) => type, fromWire: (type) => ["BuiltInRole", "CustomRole"][Number(type)] ?? type },
      },
    },
  },
  MongodbUserDefinition: {
    fields: each(["mechanisms", "userName"], PROTECTS),
    // A reply has an empty password.
    writable: (reply) => withoutProperties(reply, "password"),
  },
  SqlDatabase: DATABASE,
  SqlDatabaseContainer: {
    ...STORE,
    children: ["resource.statistics"],
    fields: {
      ...STORE.fields,
      // Without it, items no longer expire.
      "resource.defaultTtl": RESETS,
      "resource.indexingPolicy.automatic": ON,
      "resource.partitionKey.paths": FIXED,
      "resource.indexingPolicy.excludedPaths": { extendedBy: { key: "path", values: ['/"_etag"/?'] } },
    },
  },
  SqlDatabaseContainerStoredProcedure: SCRIPT,
  SqlDatabaseContainerThroughputSetting: THROUGHPUT,
  SqlDatabaseContainerTrigger: {
    fields: { ...SCRIPT.fields, ...each(["resource.triggerOperation", "resource.triggerType"], PROTECTS) },
  },
  SqlDatabaseContainerUserDefinedFunction: SCRIPT,
  SqlDatabaseThroughputSetting: THROUGHPUT,
  SqlRoleAssignment: {
    fields: { roleDefinitionId: PROTECTS },
    defaultName: guidName(azureKind("documentdb", "SqlRoleAssignment"), azureKind("documentdb", "DatabaseAccount")),
    errors: { transient: [{ code: "BadRequest", message: /was not found in the AAD tenant/ }] },
  },
});
