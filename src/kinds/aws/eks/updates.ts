import type { EKS, Update } from "@aws-sdk/client-eks";
import type { Aws, AwsChange, AwsUpdate, StringMap } from "moorline";
import { OperationFailed, SECOND, unless, writeResult } from "moorline";
import type { ChildId } from "./children.ts";
import { NOT_FOUND } from "./service.ts";

/** Terminal whatever the cause, because a failed update may have replaced half of the nodes and must not be repeated unasked. */
const UPDATE_FAILED = "UpdateFailed";

/** For a kind that uses `trackedUpdate`. The lag is short, because it counts from when EKS reports the update as done. */
export const followsUpdates = { lag: 2 * SECOND, errors: { final: [UPDATE_FAILED] }, isRunning };

/** EKS runs one update of a resource at a time. The update is polled, because the resource may stay ACTIVE. */
export function trackedUpdate<Spec, Id extends ChildId<never>>(
  fields: (keyof Spec & string)[],
  begin: (client: EKS, id: Id, change: AwsChange<Spec>) => Promise<{ update?: Update }>,
): AwsUpdate<EKS, Spec, Id> {
  return {
    fields,
    blocks: true,
    async write({ client }, id, change) {
      const { update } = await begin(client, id, change);
      if (!update?.id || update.status === "Successful") return undefined;
      return writeResult({ operation: { update: { ...id, updateId: update.id } } });
    },
  };
}

async function isRunning({ client }: Aws<EKS>, { update }: { update?: StringMap }): Promise<boolean> {
  if (update === undefined) return false;
  const { clusterName: name, nodegroupName, addonName, capabilityName, updateId } = update;
  const reply = await unless(
    NOT_FOUND,
    client.describeUpdate({ name, nodegroupName, addonName, capabilityName, updateId }),
  );
  const { status, type, errors = [] } = reply?.update ?? {};
  if (status !== "Failed" && status !== "Cancelled") return status === "InProgress";
  const causes = errors.map(({ errorCode, errorMessage }) => `${errorCode}: ${errorMessage}`);
  throw new OperationFailed({
    code: UPDATE_FAILED,
    message: [`The ${type} that EKS accepted has ended as ${status}`, ...causes].join(". "),
    refused: true,
  });
}
