import { describeObject } from "../../util/object.ts";
import type { ReadContext } from "../context.ts";
import { aliasesOf, checkContents, findDependents, mayLeaveToParent } from "../dependencies/dependents.ts";
import { planOnce } from "../loop.ts";
import { isRetained } from "../managed-object.ts";
import { actionsOf } from "../plan/actions.ts";
import { planDelete } from "../plan/deletion.ts";
import { inheritClaim } from "../plan/move.ts";
import { checkScope } from "../plan/ownership.ts";
import type { Peer } from "../ports.ts";
import { connect } from "../prepare.ts";
import { inferClaim, successionOf } from "../reconcile-delete.ts";
import { type Claim, isOwning } from "../state/claim.ts";
import { blockedBy, nothing, type Preview, warningOf } from "./result.ts";

/** What the deletion of the object would do to its resource. */
export async function previewDeletion(context: ReadContext): Promise<Preview> {
  const { managed } = context;
  const claim = context.claims.current ?? (await inferClaim(context));
  const retained =
    managed.finalized && isRetained(managed, claim)
      ? nothing("The object is deleted, and its resource is kept")
      : undefined;
  if (!managed.finalized || claim === undefined || !isOwning(claim, managed.cluster))
    return retained ?? nothing("The object is deleted. It owns no resource");
  const { done, successor, undecided, ineligible } = await successionOf(context, claim);
  if (done) return nothing("The object is deleted. Its resource has moved to another object");
  if (successor) return previewHandOver(context, claim, successor, retained !== undefined);
  if (undecided) return blockedBy(undecided);
  const preview = retained ?? (await previewDelete(context, claim));
  const warnings = preview.action === "delete" ? ineligible.map(warnOfIneligible) : [];
  return { ...preview, notes: [...preview.notes, ...warnings] };
}

function previewHandOver(
  { managed, privateState, ports }: ReadContext,
  claim: Claim,
  successor: Peer,
  retained: boolean,
): Preview {
  const name = describeObject(successor.managed);
  const order = `Apply ${name} before this is pruned: otherwise the resource is ${retained ? "only released" : "deleted"}`;
  return {
    ...nothing(`The object is deleted, and ${name} inherits its resource`, order),
    successor: {
      name: successor.managed,
      claim: inheritClaim(claim, managed, privateState, successor, ports.clock.now()),
    },
  };
}

function warnOfIneligible({ managed }: Peer): string {
  return `${describeObject(managed)} names this resource too, but does not inherit it: that takes a policy that lets it manage the resource, the same credentials, and the same namespace or ${managed.vocabulary.movedFrom}`;
}

async function previewDelete(context: ReadContext, claim: Claim): Promise<Preview> {
  if (await mayLeaveToParent(context)) {
    const note =
      "Its owner or its namespace is going too. If the delete fails, the resource stays for as long as its parent does";
    return { action: "delete", fields: [], notes: [note] };
  }
  const connection = await connect(context, claim.region);
  const { api } = connection;
  const outOfScope = checkScope({ claim, scope: connection.scope });
  if (outOfScope) return blockedBy(outOfScope);
  // Dependents that are being deleted only delay the delete, so the preview does not wait for them.
  const dependents = { ...(await findDependents(context, await aliasesOf(context, api, claim))), awaited: [] };
  const { plan } = await planOnce(context, connection, (input, observation) =>
    planDelete(input, claim, observation, dependents),
  );
  const notes = (plan.events ?? []).flatMap(warningOf);
  if (plan.type === "detach") return nothing(`The object is deleted. ${plan.why}`);
  if (plan.type === "release") return nothing("The object is deleted, with no call to delete a resource", ...notes);
  if (plan.result.state === "terminal") return blockedBy(plan.result);
  const action = actionsOf(plan).find((each) => each.type === "delete");
  const unmanaged = action && (await checkContents(context, api, action.id, dependents.all));
  return unmanaged ? blockedBy(unmanaged) : { action: "delete", fields: [], notes };
}
