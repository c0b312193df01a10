import type { Api, ApiGatewayV2, CreateApiRequest, ImportApiRequest } from "@aws-sdk/client-apigatewayv2";
import { type Aws, type AwsChange, asList, filterEntries, gateway, ignoreCase, type Json, Terminal } from "moorline";
import { apigatewayv2, quickCreate } from "./service.ts";

type Spec = CreateApiRequest & ImportApiRequest;
type Id = { ApiId: string };

/** AWS returns headers in lower case, and each list in an order of its own. */
const NAMES = { normalize: (names: Json): Json => [...new Set(asList(names).map(ignoreCase))].sort() };
const IMPORTED = { writeOnly: true, sentAfterCreate: (): boolean => true };

export default apigatewayv2.resource<Spec, Api, "ApiId">("API", {
  description: "An HTTP or WebSocket API of Amazon API Gateway.",
  id: { assigned: "ApiId", scan: {} },
  arn: (aws, { ApiId }) => gateway.arnOf(aws, `/apis/${ApiId}`),
  fields: {
    ProtocolType: { immutable: true },
    Body: IMPORTED,
    Basepath: IMPORTED,
    FailOnWarnings: { writeOnly: "request-only" },
    CredentialsArn: { writeOnly: true, namesPrincipal: true },
    RouteKey: { writeOnly: true },
    Target: { writeOnly: true },
    Description: { default: "" },
    DisableExecuteApiEndpoint: { default: false, protects: true },
    DisableSchemaValidation: { default: false },
    CorsConfiguration: {
      members: {
        AllowCredentials: { default: false },
        AllowHeaders: NAMES,
        AllowMethods: NAMES,
        AllowOrigins: NAMES,
        ExposeHeaders: NAMES,
        MaxAge: { default: 0 },
      },
    },
  },

  create: { op: "createApi", input: essentialsOf },
  read: { op: "getApi" },
  update: [
    // A definition overwrites the other fields, so they are compared again after it.
    { fields: ["Body", "Basepath"], write: reimport, blocks: true },
    { op: "updateApi", fields: "others" },
    { fields: ["CorsConfiguration"], write: writeCors },
  ],
  delete: "deleteApi",
  list: { op: "getApis", at: "Items", managedBy: quickCreate },
});

/** ImportApi takes no tags, so a lost import could not be found. A definition goes into an empty API instead. */
function essentialsOf({ Body, Name, ProtocolType }: Spec): Partial<Spec> {
  if (Body) return { Name: Name ?? "awaiting-import", ProtocolType: ProtocolType ?? "HTTP" };
  if (Name && ProtocolType) return {};
  throw new Terminal("Set spec.name and spec.protocolType, or spec.body");
}

/** An import may drop the tags and turn the default endpoint on, so both are put back. */
async function reimport(aws: Aws<ApiGatewayV2>, { ApiId }: Id, { whole }: AwsChange<Spec>): Promise<void> {
  const { client } = aws;
  const { Body, Basepath, FailOnWarnings } = whole;
  if (!Body) throw new Terminal("spec.basepath needs spec.body");
  const before = await client.getApi({ ApiId });
  const after = await client.reimportApi({ ApiId, Body, Basepath, FailOnWarnings });
  if (before.DisableExecuteApiEndpoint && !after.DisableExecuteApiEndpoint)
    await client.updateApi({ ApiId, DisableExecuteApiEndpoint: true });
  const Tags = filterEntries(before.Tags ?? {}, (key, value) => !key.startsWith("aws:") && after.Tags?.[key] !== value);
  if (Object.keys(Tags).length > 0)
    await client.tagResource({ ResourceArn: gateway.arnOf(aws, `/apis/${ApiId}`), Tags });
}

/** While an API has a CORS configuration, even an empty one, it drops the CORS headers of its backends. */
function writeCors({ client }: Aws<ApiGatewayV2>, id: Id, { whole }: AwsChange<Spec>): Promise<unknown> {
  const { CorsConfiguration = {} } = whole;
  const isSet = Object.values(CorsConfiguration).flat().some(Boolean);
  return isSet ? client.updateApi({ ...id, CorsConfiguration }) : client.deleteCorsConfiguration(id);
}
