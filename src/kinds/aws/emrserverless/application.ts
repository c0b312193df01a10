import type { Application, CreateApplicationRequest, WorkerTypeSpecification } from "@aws-sdk/client-emr-serverless";
import { ignoreCase, type Json, mapValues, STORES_WITH_KEY } from "moorline";
import { emrserverless } from "./service.ts";

interface Spec extends Omit<CreateApplicationRequest, "workerTypeSpecifications"> {
  /** The image of each type of worker. */
  workerTypeSpecifications?: Record<string, WorkerTypeSpecification>;
}

/** EMR takes 2vCPU or 2, and shows 2 vCPU. */
const AMOUNT = {
  normalize: (amount: Json): string =>
    String(amount)
      .replace(/(vcpu|gb)$/i, "")
      .trimEnd(),
};
const AMOUNTS = { members: { cpu: AMOUNT, disk: AMOUNT, memory: AMOUNT } };
const KEY = { dependsOn: STORES_WITH_KEY };

export default emrserverless.resource<Spec, Application, "applicationId">("Application", {
  description: "An application of Amazon EMR Serverless.",
  id: { assigned: "applicationId", scan: {} },
  fields: {
    "diskEncryptionConfiguration.encryptionContext": { protects: true },
    "diskEncryptionConfiguration.encryptionKeyArn": KEY,
    "initialCapacity.workerConfiguration": { members: { ...AMOUNTS.members, diskType: { normalize: ignoreCase } } },
    maximumCapacity: AMOUNTS,
    "monitoringConfiguration.cloudWatchLoggingConfiguration.encryptionKeyArn": KEY,
    "monitoringConfiguration.managedPersistenceMonitoringConfiguration.encryptionKeyArn": KEY,
    "monitoringConfiguration.s3MonitoringConfiguration.encryptionKeyArn": KEY,
    name: { immutable: true },
    "networkConfiguration.securityGroupIds": { unordered: true, protects: true },
    "networkConfiguration.subnetIds": { unordered: true, protects: true },
    type: { immutable: true, normalize: ignoreCase },
    "workerTypeSpecifications.imageConfiguration.resolvedImageDigest": { writeOnly: "request-only" },
  },
  statusCopies: {
    identityCenterApplicationArn: { from: "identityCenterConfiguration.identityCenterApplicationArn" },
    resolvedImageDigest: { from: "imageConfiguration.resolvedImageDigest" },
  },

  create: { op: "createApplication", token: "clientToken", input: imagesOf },
  read: {
    op: "getApplication",
    at: "application",
    arn: "arn",
    state: { at: "state", ready: ["CREATED", "STARTING", "STARTED", "STOPPING", "STOPPED"], gone: ["TERMINATED"] },
    // Starting and stopping are routine, and need no warning.
    map: () => ({ note: undefined }),
  },
  update: [
    { op: "updateApplication", fields: "others", input: ({ changed }) => imagesOf(changed) },
    {
      fields: ["runtimeConfiguration"],
      // The spec has no field for the configurations within a classification, so they are kept.
      async write({ client }, id, { changed: { runtimeConfiguration: wanted = [] } }) {
        const live = (await client.getApplication(id)).application?.runtimeConfiguration;
        const runtimeConfiguration = wanted.map((each) => ({
          ...each,
          configurations: live?.find(({ classification }) => classification === each.classification)?.configurations,
        }));
        return client.updateApplication({ ...id, runtimeConfiguration });
      },
    },
  ],
  delete: "deleteApplication",
  list: { op: "listApplications", at: "applications", id: "id" },
});

/** ACK's spec has the digest of a worker's image, which only EMR sets. */
function imagesOf({ workerTypeSpecifications: workers }: Partial<Spec>): object {
  const withoutDigest = ({ imageConfiguration: image }: WorkerTypeSpecification): object => ({
    imageConfiguration: image && { imageUri: image.imageUri },
  });
  return { workerTypeSpecifications: workers && mapValues(workers, withoutDigest) };
}
