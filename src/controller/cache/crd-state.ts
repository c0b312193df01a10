import { asJsonObject, asList, getPath } from "../../util/json.ts";
import type { Log } from "../../util/log.ts";
import type { KubeObject, ResourceType } from "../../util/object.ts";

/**
 * `ours` and `terminating` are Moorline's CRD, the latter while it is being deleted. `foreign` is another controller's.
 */
export type CrdState = "missing" | "foreign" | "ours" | "terminating";

export function crdName({ plural, group }: ResourceType): string {
  return `${plural}.${group}`;
}

/** A kind's CRD is Moorline's when its schema has `status.moorline`. */
export function hasMoorlineStatus(crd: KubeObject): boolean {
  const marker = "schema.openAPIV3Schema.properties.status.properties.moorline";
  return asList(crd.spec?.versions).some((version) => getPath(asJsonObject(version), marker));
}

/** A CRD that is not yet established counts as missing. */
export function crdStateOf(crd: KubeObject | undefined): CrdState {
  const conditions = asList(crd?.status?.conditions).map(asJsonObject);
  if (!crd || !conditions.some(({ type, status }) => type === "Established" && status === "True")) return "missing";
  if (!hasMoorlineStatus(crd)) return "foreign";
  return crd.metadata.deletionTimestamp ? "terminating" : "ours";
}

/** A terminating CRD is still served, so that its objects lose their finalizers. */
export function isServed(state: CrdState | undefined): boolean {
  return state === "ours" || state === "terminating";
}

/** Without --services, the command would also take the CRDs of controllers that are still running. */
export function installCommand(service: string): string {
  return `moorline crds --services ${service} | kubectl apply --server-side -f -`;
}

/** Names the one CRD, since the other controller may be serving the rest of the service. */
export function takeBackCommand(service: string, crd: string): string {
  return `moorline crds --services ${service} --only ${crd} | kubectl apply --server-side -f - --force-conflicts`;
}

export function logCrdState(log: Log, crd: string, service: string, state: CrdState, previous?: CrdState): void {
  const install = installCommand(service);
  if (state === "ours") log.info({ crd }, `Serving ${crd}`);
  else if (state === "terminating")
    log.warn({ crd }, `The CRD ${crd} is being deleted: its objects are deleted, and their resources are retained`);
  else if (state === "missing")
    log.warn({ crd }, `The CRD ${crd} is not installed. It is served as soon as it is: ${install}`);
  else if (previous === "ours")
    log.error(
      { crd },
      `The CRD ${crd} was reverted to another controller's, and its objects are NO LONGER SERVED. To undo that: ${takeBackCommand(service, crd)}`,
    );
  else
    log.warn(
      { crd },
      `The CRD ${crd} is another controller's, so it is not served. To move it here, stop that controller and run: ${takeBackCommand(service, crd)}`,
    );
}
