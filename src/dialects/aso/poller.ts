import type { Pending } from "../../engine/kind.ts";
import { asFields, asText, parseJson } from "../../support/json.ts";
import type { KubeObject } from "../../support/object.ts";
import { ASO } from "./names.ts";

/** The long operation that ASO was following, from the resume token of Azure's Go SDK. Without it, reads still tell. */
export function pendingOfAso({ metadata: { annotations = {} } }: KubeObject): Pending | undefined {
  const token = asFields(asFields(parseJson(annotations[ASO.pollerToken] ?? "")).token);
  const [operation, url] = [asText(token.asyncURL ?? token.oplocURL), asText(token.pollURL)];
  const deleting = annotations[ASO.pollerId]?.includes("Delete") ? { deleting: true } : {};
  if (operation) return { operation, ...deleting };
  return url ? { [token.type === "body" ? "resource" : "location"]: url, ...deleting } : undefined;
}
