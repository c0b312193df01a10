import { awsService, type ClientSettings, MINUTE } from "moorline";

export const ecrpublic = awsService({
  name: "ecrpublic",
  actionPrefix: "ecr-public",
  sdk: () => import("@aws-sdk/client-ecr-public"),
  // An account has one public registry, and most regions have no endpoint for it.
  global: true,
  createClient: async (settings: ClientSettings) =>
    new (await import("@aws-sdk/client-ecr-public")).ECRPUBLIC({ ...settings, region: "us-east-1" }),
  lag: MINUTE,
  modelOnly: true,
  errors: {
    absent: ["RepositoryNotFoundException"],
    terminal: ["InvalidParameterException", "InvalidTagParameterException", "TooManyTagsException"],
  },
  tags: { list: { op: "listTagsForResource", at: "tags" }, add: "tagResource", remove: "untagResource" },
});
