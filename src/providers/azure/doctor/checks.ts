import { crdName, isServed } from "../../../controller/cache/crd-state.ts";
import type { AsoOptions } from "../../../dialects/aso/dialect.ts";
import { OWN_GROUP } from "../../../dialects/aso/names.ts";
import type { Policy } from "../../../engine/policy.ts";
import type { Kind } from "../../../kind/kind.ts";
import { CONFIG_MAP, CRD, SECRET } from "../../../kube/types.ts";
import { checkAccess } from "../../../offline/doctor/access.ts";
import type { CheckContext, CloudChecks, CloudScope } from "../../../offline/doctor/checks.ts";
import { type CrdReport, checkCrd } from "../../../offline/doctor/crds.ts";
import { cannotCheck, type Finding } from "../../../offline/doctor/finding.ts";
import { Inventory } from "../../../offline/doctor/inventory.ts";
import { type Need, type Purpose, READ, servingNeeds, within } from "../../../offline/doctor/needs.ts";
import type { KindInfo, LoadedKind } from "../../../registry/kind-info.ts";
import { loadKind } from "../../../registry/registry.ts";
import { kindKey, type ResourceType } from "../../../util/object.ts";
import { listSome, messageOf } from "../../../util/text.ts";
import { UserError } from "../../../util/user-error.ts";
import { InstalledKinds, type InstalledType } from "../installed.ts";
import { azureNamespaces, azureSettings } from "../settings.ts";
import { checkAso } from "./aso.ts";
import { checkAzureCredentials } from "./credentials.ts";
import { checkProtection } from "./protection.ts";

export interface AzureCheckOptions {
  /** Whether the flags name Azure's kinds, or serve no others. Otherwise the cluster may not use Azure at all. */
  requested: boolean;
  /** Further kinds, which are served only if their CRD is Moorline's. */
  optional: KindInfo[];
  aso(cluster: string, policy: Policy | undefined): AsoOptions;
}

type Examined = Pick<LoadedKind, "kind"> & CrdReport;

/** Unless Azure is `requested`, a kind is examined only if its CRD is ours. */
export function azureChecks(options: AzureCheckOptions): CloudChecks {
  return {
    async *run(context) {
      const examined: Examined[] = [];
      for (const loaded of context.kinds) {
        const report = await checkCrd(context.client, loaded);
        if (options.requested || isServed(report.state)) examined.push({ kind: loaded.kind, ...report });
      }
      const unserved: string[] = [];
      for (const info of options.optional) {
        const report = await checkCrd(context.client, { kind: info, service: info.service });
        if (isServed(report.state)) examined.push({ kind: (await loadKind(info)).kind, ...report });
        else unserved.push(crdName(info));
      }
      if (options.requested && unserved.length > 0) yield unservedFinding(unserved, examined.length > 0);
      try {
        if (examined.length > 0) yield* checkKinds(options, context, examined);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        yield { result: "fail", check: "settings azure", text: messageOf(error) };
      }
    },
  };
}

function unservedFinding(crds: string[], servesOthers: boolean): Finding {
  const text = `These are not served until their CRDs are Moorline's: ${listSome(crds, 3)}`;
  return { result: servesOthers ? "ok" : "warn", check: "crds azure", text };
}

async function* checkKinds(
  options: AzureCheckOptions,
  context: CheckContext,
  examined: Examined[],
): AsyncGenerator<Finding> {
  const { client, cluster } = context;
  yield* examined.flatMap(({ findings }) => findings);
  const settings = azureSettings(process.env);
  const watched = context.namespaces.filter((namespace) => namespace !== undefined);
  const namespaces = azureNamespaces(watched, settings) ?? context.namespaces;
  yield* checkRights({ ...context, namespaces }, examined);
  const inventory = new Inventory(client, namespaces);
  const ours = examined.filter(({ state }) => isServed(state));
  const lists = await Promise.allSettled(ours.map(({ kind }) => inventory.list(kind)));
  const objects = lists.flatMap((list) => (list.status === "fulfilled" ? list.value : []));
  const failure = lists.find((list) => list.status === "rejected");
  if (failure)
    yield* cannotCheck("credentials azure objects", "Run doctor as a user who may list them")(failure.reason);
  yield* await checkAzureCredentials(client, settings.signIn, objects);
  const moved = ours.flatMap(({ kind, crd }) => (crd && kind.group !== OWN_GROUP ? [{ kind, crd }] : []));
  yield* await checkAso(client, moved);
  for (const { kind } of moved) yield* await checkProtection(inventory, kind, options.aso(cluster, settings.policy));
}

async function* checkRights(
  { client, namespaces, serviceAccount }: CheckContext,
  examined: Examined[],
): AsyncGenerator<Finding> {
  const kinds = examined.map(({ kind }) => kind);
  const [installed] = await Promise.allSettled([new InstalledKinds(client).list()]);
  if (installed.status === "rejected")
    yield* cannotCheck("access other Azure kinds", "Run doctor as a user who may list CRDs")(installed.reason);
  for (const purpose of purposesOf(kinds, installed.status === "fulfilled" ? installed.value : [], namespaces))
    yield* await checkAccess(client, purpose, serviceAccount);
}

/**
 * An owner, a reference or a retained child may be of any `installed` kind, whoever serves it. Objects under
 * Moorline's CRDs also get the retained-by annotation.
 */
function purposesOf(kinds: Kind[], installed: InstalledType[], namespaces: CloudScope["namespaces"]): Purpose[] {
  const others = installed
    .filter((type) => !kinds.some((kind) => kindKey(kind) === kindKey(type)))
    .map((type) => ({ type, verbs: type.isMoorlines ? [...READ, "patch"] : READ }));
  const data = [SECRET, CONFIG_MAP].map((type) => ({ type, verbs: [...READ, "create", "patch"] }));
  return [
    { name: "azure", needs: [{ verbs: READ, type: CRD }, ...within(namespaces, [...data, ...others])] },
    ...kinds.map((kind) => ({
      name: kindKey(kind),
      needs: within(namespaces, [...servingNeeds(kind), ownerNeed(kind)]),
    })),
  ];
}

/**
 * The admission plugin OwnerReferencesPermissionEnforcement demands the delete permission to set an owner reference.
 */
function ownerNeed(type: ResourceType): Need {
  return { verbs: ["delete"], type };
}
