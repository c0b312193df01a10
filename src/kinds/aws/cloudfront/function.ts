import type { CreateFunctionRequest, CreateFunctionResult } from "@aws-sdk/client-cloudfront";
import { flagOption, hasMessage, isSet, OperationFailed, unless, writeResult } from "moorline";
import { cloudfront, ETAG, listed } from "./service.ts";

type Spec = Omit<CreateFunctionRequest, "Tags">;

interface Status extends CreateFunctionResult {
  /** The version identifier of the function's LIVE stage. */
  LiveETag?: string;
}

const AUTO_PUBLISH = "auto-publish";
const ABSENT = ["NoSuchFunctionExists"];
const Stage = "DEVELOPMENT";

export default cloudfront.resource<Spec, Status, "Name">("Function", {
  description: "A CloudFront function, which runs at the edge on a viewer's request or response.",
  id: "Name",
  arn: "function/{Name}",
  modelOnly: true,
  revision: ETAG,
  errors: { absent: ABSENT },
  fields: { "FunctionConfig.Comment": { default: "" } },
  status: { Location: { issuedWith: true } },
  options: {
    [AUTO_PUBLISH]: flagOption("Whether each write of the function is published to LIVE. The default is false."),
  },

  async create({ client }, { Name, FunctionCode = new Uint8Array(), FunctionConfig }) {
    const { FunctionSummary, Location } = await client.createFunction({
      Name,
      FunctionConfig: { Comment: "", Runtime: undefined, ...FunctionConfig },
      // Only an update sees the annotation. The added line break makes one follow, which writes the exact code.
      FunctionCode: Buffer.concat([FunctionCode, Buffer.from("\n")]),
    });
    return writeResult({ uid: FunctionSummary?.FunctionMetadata?.CreatedTime, status: { Location } });
  },
  read: {
    op: "describeFunction",
    with: { Stage },
    uid: "FunctionSummary.FunctionMetadata.CreatedTime",
    async map({ FunctionSummary }, { client }, id) {
      const { FunctionCode } = await client.getFunction({ ...id, Stage });
      const live = await unless(ABSENT, client.describeFunction({ ...id, Stage: "LIVE" }));
      return {
        spec: { FunctionCode, FunctionConfig: FunctionSummary?.FunctionConfig },
        status: { LiveETag: live?.ETag },
      };
    },
  },
  update: [
    {
      fields: ["FunctionCode", "FunctionConfig"],
      async write({ client }, id, { whole, options }) {
        const { FunctionSummary, ETag } = await client.describeFunction({ ...id, Stage });
        // A read leaves out an empty comment, which a write must have.
        const FunctionConfig = whole.FunctionConfig && {
          ...FunctionSummary?.FunctionConfig,
          ...whole.FunctionConfig,
          Comment: whole.FunctionConfig.Comment ?? "",
        };
        const written = await client.updateFunction({ ...whole, ...id, FunctionConfig, IfMatch: ETag });
        if (!isSet(options[AUTO_PUBLISH])) return undefined;
        // The SDK expects this reply's ETag in a header that is spelt "ETtag".
        const IfMatch = written.ETag ?? (await client.describeFunction({ ...id, Stage })).ETag;
        return writeResult({ operation: { update: { ...id, IfMatch } } });
      },
    },
  ],
  // Publishing is an operation, so that it is retried though nothing differs any more. It publishes only our own write.
  async isRunning({ client }, { update: { Name, IfMatch } = {} }) {
    await unless([...ABSENT, "PreconditionFailed"], client.publishFunction({ Name, IfMatch })).catch(failIfInvalid);
    return false;
  },
  pollWrites: true,
  delete: "deleteFunction",
  list: ({ client }) =>
    listed(
      async (Marker) => (await client.listFunctions({ Stage, Marker })).FunctionList,
      ({ Name }) => Name,
      "name",
    ),
});

/** An operation that is polled for ever would hold back the edit that mends the code. */
function failIfInvalid(error: unknown): never {
  throw hasMessage(error, /^(InvalidArgument|UnsupportedOperation):/) ? new OperationFailed(error.facts) : error;
}
