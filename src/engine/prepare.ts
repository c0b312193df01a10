import type { Kind } from "../kind/kind.ts";
import { planInputOf, type ReadContext, type ReadRequest } from "./context.ts";
import { effectivePolicy, inheritedClaim } from "./managed-object.ts";
import { checkForeignClaim, checkScope } from "./plan/ownership.ts";
import type { Connection } from "./ports.ts";
import { addWriteOnlyVersions, unresolvedInputs } from "./resolve/resolve.ts";
import { problemsOf } from "./resolve/validate.ts";
import { type Result, terminal } from "./result.ts";
import { Claims } from "./state/claims.ts";
import { withWriteOnlyRecord } from "./state/write-only-versions.ts";

/* What a reconcile and a preview both do before they read the cloud. */

export function createContext<Request extends ReadRequest>(request: Request): Request & ReadContext {
  const { kind, managed, state } = request;
  const { spec, settings, version } = managed;
  const { unsaved } = state.current;
  const claims = Claims.of(kind, managed, unsaved.claim);
  const claim = claims.current;
  const privateState = unsaved.privateState ?? managed.privateState;
  return {
    ...request,
    kind: kind.specialize?.(spec, claim?.managedPaths ?? [], settings.ignoredTagPrefixes, version) ?? kind,
    claims,
    resolved: unresolvedInputs(managed.spec),
    privateState: withWriteOnlyRecord(
      { ...privateState, deleteAccepted: (managed.deleting && privateState.deleteAccepted) || undefined },
      claim,
      managed,
    ),
    warnings: [],
    justCreated: false,
    released: false,
  };
}

export function checkManagedObject({ kind, managed, claims }: ReadContext): Result | undefined {
  const claim = claims.current;
  const { adoptionProblem } = managed.settings;
  if (adoptionProblem && (claim?.id === undefined || claim.stage === "closed"))
    return terminal("InvalidAnnotation", adoptionProblem);
  const problems = [...(managed.problems ?? []), ...problemsOf(kind.fields, managed.spec)];
  if (problems.length > 0) return terminal("InvalidSpec", problems.join("; "), "Fix the manifest");
  return effectivePolicy(managed.settings, claim) === "skip" ? undefined : checkForeignClaim({ managed, claim });
}

/** Connects to the cloud, and completes the kind with what only the cloud knows. */
export async function connect(context: ReadContext, region?: string): Promise<Connection> {
  const { managed, resolved } = context;
  const connection = await context.ports.connect(region);
  const whole = managed.deleting || resolved.unknowns.length > 0 ? undefined : resolved.spec;
  const kind = (await context.kind.withSchema?.(connection.api, managed.spec, whole)) ?? context.kind;
  context.kind = kind.tokenLifetime === undefined ? kind : { ...kind, createRecovery: recoveryOf(kind, context) };
  return connection;
}

/**
 * A create of unknown outcome cannot be repeated once its token has expired, nor for an object that is being deleted.
 * Only its owner tag, or the user, can then tell what it made.
 */
function recoveryOf(kind: Kind, { claims, managed, askedAt }: ReadContext): Kind["createRecovery"] {
  const { createRecovery, tokenLifetime = 0 } = kind;
  const claim = claims.current;
  if (createRecovery !== "token" || claim?.stage !== "attempted" || claim.id !== undefined) return createRecovery;
  if (askedAt >= (claim.firstAt ?? claim.at) + tokenLifetime) return "manual";
  if (!managed.deleting) return "token";
  return kind.find ? "tag" : "manual";
}

/**
 * Fills in what needs a connection: an inherited claim, and names that the cloud resolves. Fails if the account or
 * region has changed.
 */
export async function enterScope(context: ReadContext, connection: Connection): Promise<Result | undefined> {
  const { kind, managed, claims } = context;
  context.claims = claims.withCurrent(claims.current ?? inheritedClaim(kind, managed, connection.scope));
  const outOfScope = checkScope(planInputOf(context, connection));
  if (outOfScope) return outOfScope;
  context.resolved.spec = (await kind.resolveNames?.(connection.api, context.resolved.spec)) ?? context.resolved.spec;
  if (kind.anyType) addWriteOnlyVersions(kind, context.resolved);
  return undefined;
}
