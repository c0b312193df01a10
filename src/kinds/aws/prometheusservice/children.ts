/* What the kinds within a workspace share. */
import type { Amp } from "@aws-sdk/client-amp";
import { arnIn, goesWith, type ListParents, type ParentData, type StateTable } from "moorline";

export const ofWorkspace = { dependsOn: goesWith("prometheusservice", "Workspace") };

export const WORKSPACES: ListParents<Amp> = {
  op: "listWorkspaces",
  at: "workspaces",
  name: "workspaceId",
  as: "workspaceId",
};

export const inWorkspace: ParentData<Amp, object, { workspaceId: string }> = {
  nameOf: (aws, { workspaceId }) => arnIn(aws, "aps", `workspace/${workspaceId}`),
  readTags: async (client, resourceArn) => (await client.listTagsForResource({ resourceArn })).tags ?? {},
};

export const STATE: StateTable<{ status: unknown }> = {
  at: "status.statusCode",
  reason: "status.statusReason",
  ready: ["ACTIVE"],
  failed: ["CREATION_FAILED", "UPDATE_FAILED"],
  deleting: ["DELETING"],
};

/** The status of a kind whose CRD has the state at its top. */
export const STATE_FIELDS = {
  statusCode: { from: "status.statusCode" },
  statusReason: { from: "status.statusReason" },
};

/** After a failed update AWS shows the last valid value, so a spec that returns to it has no difference to write. */
export function failedUpdate({ statusCode, status }: Record<string, unknown>): boolean {
  return (statusCode ?? Object(status).statusCode) === "UPDATE_FAILED";
}

export interface Configured {
  /** The file's text, in YAML. */
  configuration: string;
}

/** ACK's spec has as text what the API has as bytes. */
export function dataOf({ configuration }: Configured): { data: Uint8Array } {
  return { data: new TextEncoder().encode(configuration) };
}

export function configurationIn({ data }: { data?: Uint8Array }): { spec: Configured } {
  return { spec: { configuration: new TextDecoder().decode(data) } };
}
