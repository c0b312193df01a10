export interface Guard {
  name: string;
  file: string;
  /** The guard's text, which stands exactly once in the file, and what is left without it. */
  text: string;
  without: string;
}

const guard = (name: string, file: string, text: string, without: string): Guard => ({
  name,
  file: `src/${file}.ts`,
  text,
  without,
});

/** The safety guards that `make mutate` removes, one at a time. */
export const GUARDS: Guard[] = [
  guard(
    "The claim is stored before the create",
    "engine/apply/persist",
    "if (mustWrite) await context.ports.store.update({ claim, spec });",
    "",
  ),
  guard(
    "A create with no answer is not taken as rejected",
    "engine/apply/apply",
    "if (refused) await",
    "if (true) await",
  ),
  guard(
    "A refused create closes the claim",
    "engine/apply/apply",
    "await storeOutcome(context, action.ifRefused);",
    "{}",
  ),
  guard("A repeated create keeps its token", "engine/plan/absent", "earlier?.token ?? input.token", "input.token"),
  guard("An empty search is distrusted for five minutes", "engine/plan/input", "? SEARCH_GRACE_PERIOD :", "? 0 :"),
  guard(
    "A new resource's absence is distrusted for a minute",
    "engine/plan/input",
    "kind.createLag ?? READ_GRACE_PERIOD",
    "0",
  ),
  guard(
    "A create that cannot be looked for is not repeated",
    "engine/plan/absent",
    'if (claim?.stage !== "attempted") return undefined;',
    "return undefined;",
  ),
  guard("An existing resource needs consent", "engine/plan/existing", "!hasConsent(input, found)", "false"),
  guard(
    "A create that may return an existing resource needs our tag",
    "engine/plan/ownership",
    "!carriedTag || !mayNotBeOurs(kind, claim)",
    "true",
  ),
  guard(
    "The owner tag is read in every reconcile",
    "engine/plan/ownership",
    'adopting && yields ? "ours" : "not-ours"',
    '"ours"',
  ),
  guard(
    "Another cluster's claim blocks",
    "engine/plan/ownership",
    "claim.cluster === managed.cluster || mayTakeOver(input, claim)",
    "true",
  ),
  guard(
    "A pause or an unknown value stops all work",
    "engine/reconcile",
    "if (managed.suspended) return managed.suspended;",
    "",
  ),
  guard("A resource has one owning object", "controller/ports/cluster-view", "return conflicts;", "return [];"),
  guard(
    "Policy is read from the API server before a delete",
    "engine/reconcile-delete",
    "await ports.store.reread()",
    "context.managed",
  ),
  guard("An object detaches while its CRD is being deleted", "engine/managed-object", "managed.crdTerminating || ", ""),
  guard(
    "A retained dependent protects the resource that it needs",
    "engine/dependencies/protect",
    "if (!retained) return",
    "if (true) return",
  ),
  guard(
    "An owner hands its resource to a successor",
    "engine/reconcile-delete",
    "const handedOver = await handOver(context, claim);",
    "const handedOver = undefined;",
  ),
  guard(
    "Objects without a resource are looked at as successors",
    "controller/ports/cluster-view",
    "index.contending(identity)",
    "[]",
  ),
  guard(
    "moved-from takes the former object's resource",
    "engine/moves/moved-from",
    "if (movedFrom === undefined ||",
    "if (true ||",
  ),
  guard(
    "A successor is told what its resource uses",
    "controller/ports/object-store",
    "await this.copyUsesTo(peer)",
    "peer.object",
  ),
  guard("moved-from finds the resource by its tag", "engine/observe/observe", ", ...formerOwners(input)]", "]"),
  guard(
    "A former object that comes back makes no second resource",
    "engine/moves/moved-from",
    "of await ports.cluster.movers()",
    "of []",
  ),
  guard(
    "A new owner inherits the marks of retained dependents",
    "controller/ports/object-store",
    "{ ...inherited, ...provider",
    "{ ...provider",
  ),
  guard("A resource in use blocks a deletion", "engine/plan/deletion", "checkInUse(managed, all) ?? ", ""),
  guard(
    "What a resource uses in the cloud counts",
    "engine/dependencies/dependencies",
    "...usesIn(kind.fields, asJsonObject(status.observed), true),",
    "",
  ),
  guard(
    "Dependents are read from the API server before a delete",
    "engine/reconcile-delete",
    "findDependents(context, aliases, askedAt)",
    "findDependents(context, aliases)",
  ),
  guard(
    "Leftover data keeps its key",
    "engine/reconcile-delete",
    "if (deletion) await markLeftover(context, deletion);",
    "",
  ),
  guard("A reverted deletion restores the resource", "engine/observe/observe", "(mayRestore ? await", "(false ? await"),
  guard(
    "A successor is looked for in a view as new as the deletion",
    "controller/ports/cluster-view",
    "informer.watcher.hasReached(resourceVersion)",
    "true",
  ),
  guard(
    "A resource that reuses our name is not ours",
    "engine/observe/observe",
    "isNameReused(claim, found) ?",
    "false ?",
  ),
  guard("take-over-from is spent", "engine/state/one-time-permissions", " || spentBy(object).takenOver ?", " ?"),
  guard("recreate is spent", "engine/state/one-time-permissions", " && spentBy(object).recreated === undefined", ""),
  guard(
    "Absence is distrusted even after a read has shown the resource",
    "engine/plan/input",
    'claim.stage === "closed") return 0;',
    'claim.stage === "closed" || claim.stage === "seen") return 0;',
  ),
  guard("A search outweighs a read", "engine/observe/observe", "await isStillListed(lookup, claim, claim.id)", "false"),
  guard("A refused call is made again", "controller/requeue", "result.refused ?", "false ?"),
  guard(
    "A call to the API server has a deadline",
    "util/deadline",
    "clock.after(limit, () => {",
    "clock.after(1e9, () => {",
  ),
  guard(
    "Writes to an object are checked against its version",
    "kube/client",
    ", resourceVersion: metadata.resourceVersion }",
    " }",
  ),
  guard(
    "A recreate that was in place does not answer a question",
    "engine/plan/absent",
    ", recreated: managed.settings.recreate };",
    " };",
  ),
  guard(
    "moved-from alone adopts no resource without tags",
    "engine/plan/existing",
    "managed.movedFrom && ownsParent &&",
    "managed.movedFrom &&",
  ),
  guard(
    "A successor distrusts the absence of a new resource",
    "engine/plan/input",
    "claim.formerly !== undefined)",
    "false)",
  ),
  guard(
    "A stale read of a deleted resource does not close a new claim",
    "engine/plan/ownership",
    'if (mayShowPredecessor(input, claim, found)) return "unconfirmed";',
    "",
  ),
  guard(
    "A deletion outwaits a repeated restore",
    "engine/plan/deletion",
    "claim.restoring || claim.repeated ?",
    "claim.restoring ?",
  ),
  guard("A refused repeat keeps the first create's uid", "engine/plan/absent", ", uid: earlier.uid }", " }"),
  guard(
    "A successor with an invalid annotation inherits",
    "engine/moves/successor",
    ' && suspended?.state !== "terminal"',
    "",
  ),
  guard("The Lease is checked before each cloud write", "engine/apply/apply", "context.ports.assertLeading();", ""),
  guard(
    "Ready waits for a read that shows the write",
    "engine/plan/update",
    "if (paths.length === 0) return undefined;",
    "return undefined;",
  ),
  guard("Secrets are removed from messages", "engine/apply/errors", "redact(context, error.message)", "error.message"),
  guard("A silent watch is given up", "kube/watcher", "clock.after(MAX_SILENCE, () => connection.abort())", "() => {}"),
];
