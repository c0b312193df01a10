import { arm, asoKinds, type FieldFacts, type KindFacts } from "moorline";

const { azureKind, each, guidName, lowerCase, UNSHOWN } = arm;

/** What lies within an account shows neither its tags nor the options that it was created with. */
const WITHIN_ACCOUNT: FieldFacts = each(
  ["tags", "options.throughput", "options.autoscaleSettings.maxThroughput"],
  UNSHOWN,
);

/** An account that is not finished refuses a database with any message. */
const DATABASE: KindFacts = { lasting: true, fields: WITHIN_ACCOUNT, errors: { transient: ["BadRequest"] } };

const SCRIPT: KindFacts = { fields: WITHIN_ACCOUNT };
const THROUGHPUT: KindFacts = { fields: { tags: UNSHOWN } };

export default asoKinds("documentdb", {
  CassandraCluster: { lasting: true, errors: { transient: [{ code: "BadRequest", message: /service principal/ }] } },
  CassandraDataCenter: { lasting: true, ownerWritableIn: { at: "provisioningState", states: ["Succeeded"] } },
  DatabaseAccount: {
    lasting: true,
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
  MongoCluster: { lasting: true },
  MongodbDatabase: DATABASE,
  MongodbDatabaseCollection: {
    lasting: true,
    fields: {
      ...WITHIN_ACCOUNT,
      "resource.indexes.options.expireAfterSeconds": UNSHOWN,
      "resource.indexes.options.unique": UNSHOWN,
    },
  },
  MongodbDatabaseCollectionThroughputSetting: THROUGHPUT,
  MongodbDatabaseThroughputSetting: THROUGHPUT,
  // Azure shows the type as its number.
  MongodbRoleDefinition: {
    fields: {
      type: {
        normalize: lowerCase,
        codec: { toWire: (type) => type, fromWire: (type) => ["BuiltInRole", "CustomRole"][Number(type)] ?? type },
      },
    },
  },
  SqlDatabase: DATABASE,
  SqlDatabaseContainer: {
    lasting: true,
    fields: {
      ...WITHIN_ACCOUNT,
      "resource.indexingPolicy.excludedPaths": { extendedBy: { key: "path", values: ['/"_etag"/?'] } },
    },
  },
  SqlDatabaseContainerStoredProcedure: SCRIPT,
  SqlDatabaseContainerThroughputSetting: THROUGHPUT,
  SqlDatabaseContainerTrigger: SCRIPT,
  SqlDatabaseContainerUserDefinedFunction: SCRIPT,
  SqlDatabaseThroughputSetting: THROUGHPUT,
  SqlRoleAssignment: {
    defaultName: guidName(azureKind("documentdb", "SqlRoleAssignment"), azureKind("documentdb", "DatabaseAccount")),
    errors: { transient: [{ code: "BadRequest", message: /was not found in the AAD tenant/ }] },
  },
});
