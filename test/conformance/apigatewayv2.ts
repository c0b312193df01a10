import { ApiGatewayV2 } from "@aws-sdk/client-apigatewayv2";
import { clientOf, REGION } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import type { Live } from "./fixture.ts";
import { orAbsent, userTags } from "./sdk.ts";

export const gatewayOf = ({ lab }: World): ApiGatewayV2 => clientOf(ApiGatewayV2, lab);

export async function createApi(world: World, Name: string) {
  return (await gatewayOf(world).createApi({ Name, ProtocolType: "HTTP" })).ApiId;
}

/** A reply as a fixture's `read` gives it. A resource has a `path` if it takes tags. */
export async function liveOf(call: Promise<object>, parents: object, path?: string): Promise<Live | undefined> {
  const reply = await orAbsent("NotFoundException", call);
  if (!reply) return undefined;
  const tags = path && (reply.Tags ?? {});
  const spec = { ...reply, ...parents, ...(tags && { tags: userTags(tags) }) };
  return { arn: path && `arn:aws:apigateway:${REGION}::${path}`, spec, status: reply, tags };
}
