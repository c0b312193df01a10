import { runtimeCrds } from "../../src/dialects/ack/runtime-crds.ts";
import { listKinds, loadKinds } from "../../src/registry/registry.ts";
import type { Api } from "./api.ts";
import { eventually } from "./handle.ts";

export const CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

const TIME_TO_SERVE = 150_000;

/** Each name is as for `--services`, or `SERVICE/Kind`. */
export function kindsOf(names: string[]) {
  return listKinds().filter(({ cloud, service, kind }) =>
    [cloud, service, `${service}/${kind}`].some((name) => names.includes(name)),
  );
}

/**
 * The CRDs that `moorline crds` prints, with only the versions that the operator or the manifests ask for. The API server keeps a
 * schema, a cache and a watch of etcd for every version, and an Azure kind has up to a dozen.
 */
export async function leanCrds(services: string[], manifests: { apiVersion: string; kind: string }[] = []) {
  const entries = await loadKinds(kindsOf(services));
  const own = entries.map(({ kind, crd }) => {
    const { spec, ...rest } = crd({ pendingStatus: false });
    const named = manifests.filter((each) => each.kind === kind.kind).map(({ apiVersion }) => apiVersion.split("/")[1]);
    const versions = spec.versions.filter(({ name, storage }) => storage || [kind.version, ...named].includes(name));
    return { ...rest, spec: { ...spec, versions } };
  });
  return [...own, ...(entries.some(({ cloud }) => cloud === "aws") ? runtimeCrds() : [])];
}

/** Resolves when every version answers from its cache. That is later than `Established`: the first request builds it. */
export async function serveCrds(api: Api, ...choice: Parameters<typeof leanCrds>) {
  const definitions = await leanCrds(...choice);
  for (const definition of definitions) await api("POST", `${CRDS}?fieldValidation=Strict`, definition);
  for (const { group, names, versions } of definitions.map(({ spec }) => spec)) {
    for (const { name } of versions) {
      const path = `/apis/${group}/${name}/${names.plural}?resourceVersion=0`;
      await eventually(async () => {
        if (!(await api("GET", path))) throw new Error(`${path} is not served`);
      }, TIME_TO_SERVE);
    }
  }
}
