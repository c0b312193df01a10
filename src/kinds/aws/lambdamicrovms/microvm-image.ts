import type {
  CreateMicrovmImageRequest,
  GetMicrovmImageOutput,
  LambdaMicrovms,
  MicrovmImageVersionSummary,
} from "@aws-sdk/client-lambda-microvms";
import { type Json, listAll } from "moorline";
import { lambdamicrovms } from "./service.ts";

interface Status extends GetMicrovmImageOutput {
  /** The newest version of the image, which may still be building. */
  imageVersion?: string;
  /** The version of the base image on which the newest version is built. */
  resolvedBaseImageVersion?: string;
}

export default lambdamicrovms.resource<CreateMicrovmImageRequest, Status, "imageArn">("MicrovmImage", {
  description: "An image from which Lambda runs MicroVMs.",
  id: { assigned: "imageArn", scan: {} },
  address: (_aws, { imageArn }) => ({ imageIdentifier: imageArn }),
  fields: {
    additionalOsCapabilities: { unordered: true },
    baseImageVersion: { normalize: majorOf },
    description: { whenOmitted: "clear" },
    egressNetworkConnectors: { unordered: true, protects: true },
    environmentVariables: { sensitive: true },
  },

  create: { op: "createMicrovmImage", token: "clientToken" },
  read: {
    op: "getMicrovmImage",
    arn: "imageArn",
    state: {
      at: "state",
      ready: ["CREATED", "UPDATED"],
      failed: ["CREATE_FAILED", "UPDATE_FAILED", "DELETE_FAILED"],
      deleting: ["DELETING"],
      gone: ["DELETED"],
    },
    async map({ imageArn }, { client }) {
      const version = await newestVersionOf(client, imageArn);
      if (version === undefined) return {};
      const { imageVersion, baseImageVersion, state, stateReason } = version;
      return {
        spec: { ...version, baseImageVersion: baseImageVersion && majorOf(baseImageVersion) },
        status: { imageVersion, resolvedBaseImageVersion: baseImageVersion },
        ...(state === "FAILED" && stateReason && { note: stateReason }),
      };
    },
  },
  update: [
    {
      op: "updateMicrovmImage",
      fields: "others",
      send: "all",
      omitEmpty: ["additionalOsCapabilities", "cpuConfigurations", "egressNetworkConnectors", "resources"],
    },
  ],
  delete: "deleteMicrovmImage",
  list: { op: "listMicrovmImages", at: "items" },
});

/** A request names a major version of the base image, and a read adds the minor one. */
function majorOf(version: Json): string {
  return String(version).replace(/\..*/, "");
}

/** Only a version shows the settings that it was built with. */
async function newestVersionOf(
  client: LambdaMicrovms,
  imageIdentifier?: string,
): Promise<MicrovmImageVersionSummary | undefined> {
  const versions = await listAll(client, "listMicrovmImageVersions", { imageIdentifier }, "items");
  return versions
    .filter(({ state }) => state !== "DELETED")
    .sort((one, other) => Number(other.createdAt) - Number(one.createdAt))[0];
}
