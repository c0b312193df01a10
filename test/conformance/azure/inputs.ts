import { placeOf } from "../../../dev/arm/store.ts";
import { sitesIn } from "../../../src/engine/resolve/references.ts";
import { armKinds, azureKinds } from "../../../src/registry/all-kinds.ts";
import { asJsonObject, filterEntries, type JsonObject, type StringMap } from "../../../src/util/json.ts";
import { ASO } from "../../support/azure.ts";
import { type ConformanceRun, identityOf } from "./conformance-run.ts";

function kindAt(id: string) {
  const own = armKinds.find(({ type }) => type.toLowerCase() === placeOf(id).type);
  return azureKinds.find(({ service, kind }) =>
    own ? service === own.service && kind === own.kind : kind === "ArmResource",
  );
}

/** An object that only watches the resource. */
function createWatcher({ world, arm }: ConformanceRun, name: string, id: string) {
  const kind = kindAt(id);
  const live = arm.resources.get(id) ?? arm.resources.put(id, {});
  const required =
    kind.kind === "ArmResource"
      ? { type: live.type, apiVersion: "2024-03-01", body: {} }
      : filterEntries(live, (member) => kind.fields[member]?.required === true);
  const annotations = { [`${ASO}reconcile-policy`]: "skip" };
  return world.create(`${kind.service}/${kind.kind}`, name, { ...identityOf(kind, id), ...required }, { annotations });
}

/** The spec with an object's name for each `armId`, and a ConfigMap's key for each value that may have one. */
export function indirectly(run: ConformanceRun) {
  const spec: JsonObject = JSON.parse(JSON.stringify(run.spec));
  const targets = new Map<string, string>();
  const data: StringMap = {};
  for (const { parent, name, field } of sitesIn(run.kind.fields, spec)) {
    const id = asJsonObject(parent[name]).armId;
    if (typeof id === "string") {
      const { group, kind } = kindAt(id);
      targets.set(id, targets.get(id) ?? `${run.name}-${targets.size}`);
      parent[name] = { name: targets.get(id), ...(!field.reference.target && { group, kind }) };
    } else if (field.fromConfig && name in parent) {
      const key = `key${Object.keys(data).length}`;
      data[key] = String(parent[name]);
      parent[field.fromConfig] = { name: run.name, key };
      delete parent[name];
    }
  }
  const configMap = { metadata: { name: run.name }, data };
  return {
    spec,
    hasConfig: Object.keys(data).length > 0,
    createTargets: () => Promise.all([...targets].map(([id, name]) => createWatcher(run, name, id))),
    createConfig: () => run.world.api("POST", "/api/v1/namespaces/default/configmaps", configMap),
  };
}
