import type {
  CreateOriginAccessControlRequest,
  CreateOriginAccessControlResult,
  OriginAccessControl,
} from "@aws-sdk/client-cloudfront";
import { writeResult } from "moorline";
import { cloudfront, ETAG } from "./service.ts";

type Status = OriginAccessControl & CreateOriginAccessControlResult;

export default cloudfront.resource<CreateOriginAccessControlRequest, Status, "Id">("OriginAccessControl", {
  description: "A CloudFront origin access control, which signs a distribution's requests to its origin.",
  id: { assigned: "Id" },
  arn: "origin-access-control/{Id}",
  revision: ETAG,
  errors: { absent: ["NoSuchOriginAccessControl"] },
  fields: { "OriginAccessControlConfig.Description": { default: "" } },
  status: { Location: { issuedWith: true } },

  async create({ client }, spec) {
    const { OriginAccessControl, Location } = await client.createOriginAccessControl(spec);
    return writeResult({ id: { Id: OriginAccessControl?.Id }, status: { Location } });
  },
  read: {
    op: "getOriginAccessControl",
    map: ({ OriginAccessControl: control }) => ({ spec: control, status: control }),
  },
  update: [{ op: "updateOriginAccessControl", fields: ["OriginAccessControlConfig"] }],
  delete: "deleteOriginAccessControl",
  list: { op: "listOriginAccessControls", at: "OriginAccessControlList.Items" },
});
