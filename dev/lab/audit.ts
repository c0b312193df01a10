import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";

export interface ApiRequest {
  verb: string;
  /** The plural name, or the path of a request that is not for a resource, such as `/version`. */
  resource: string;
  subresource?: string;
  namespace?: string;
  name?: string;
  code: number;
  /** When the API server received it, in milliseconds since the epoch. */
  at: number;
}

interface AuditEvent {
  auditID: string;
  verb: string;
  requestURI: string;
  requestReceivedTimestamp: string;
  objectRef?: Partial<Pick<ApiRequest, "resource" | "subresource" | "namespace" | "name">>;
  responseStatus?: { code: number };
}

/** An audit policy that records one user's requests and nothing else. */
export function auditPolicy(user: string): string {
  return JSON.stringify({
    apiVersion: "audit.k8s.io/v1",
    kind: "Policy",
    omitStages: ["RequestReceived"],
    rules: [{ level: "Metadata", users: [user] }],
  });
}

/**
 * Returns a function that lists the requests in an audit log, oldest first, and reads only what is new.
 * A watch is logged as it starts and as it ends, and counts once.
 */
export function requestReader(auditLog: string): () => Promise<ApiRequest[]> {
  const requests: Map<string, ApiRequest> = new Map();
  let parsed: number = 0;
  return async (): Promise<ApiRequest[]> => {
    const start: number = parsed;
    const bytes: Buffer = await buffer(createReadStream(auditLog, { start }));
    // Another call may have parsed some of them meanwhile, and the last line may be incomplete.
    const fresh: Buffer = bytes.subarray(parsed - start, bytes.lastIndexOf("\n") + 1);
    for (const line of fresh.toString().split("\n").slice(0, -1)) {
      const event: AuditEvent = JSON.parse(line);
      requests.set(event.auditID, toRequest(event));
    }
    parsed += fresh.length;
    return [...requests.values()];
  };
}

function toRequest({ verb, requestURI, requestReceivedTimestamp, objectRef, responseStatus }: AuditEvent): ApiRequest {
  return {
    verb,
    resource: objectRef?.resource ?? requestURI.replace(/\?.*/, ""),
    subresource: objectRef?.subresource,
    namespace: objectRef?.namespace,
    name: objectRef?.name,
    code: responseStatus?.code ?? 0,
    at: Date.parse(requestReceivedTimestamp),
  };
}
