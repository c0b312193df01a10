import type { KubeClient } from "../../kube/client.ts";
import { DEFINITION } from "../../kube/types.ts";
import type { Entry } from "../../operator/catalog.ts";
import { type DefinitionState, definitionName, stateOfDefinition } from "../../operator/definition.ts";
import type { KubeObject } from "../../support/object.ts";
import { type Finding, unmade } from "./finding.ts";

export interface DefinitionReport {
  /** Absent if the CRD could not be read. */
  state?: DefinitionState;
  definition?: KubeObject;
  findings: Finding[];
}

export async function checkDefinition(client: KubeClient, { kind, service }: Entry): Promise<DefinitionReport> {
  const name = definitionName(kind);
  const check = `crd ${name}`;
  try {
    const definition = await client.get({ type: DEFINITION, name });
    const state = stateOfDefinition(definition);
    return { state, definition, findings: [{ check, ...judge(state, service) }] };
  } catch (error) {
    return { findings: unmade(check, "Run doctor as a user who may get CRDs")(error) };
  }
}

export function isOurs({ state }: DefinitionReport): boolean {
  return state === "ours" || state === "going";
}

function judge(state: DefinitionState, service: string): Omit<Finding, "check"> {
  const install = `moorline crds --services ${service} | kubectl apply --server-side -f -`;
  const leaveOut = `Leave ${service} out of --services`;
  switch (state) {
    case "ours":
      return { result: "ok", text: "It is Moorline's" };
    case "missing":
      return { result: "fail", text: "It is not installed", remedy: `${leaveOut}, or run: ${install}` };
    case "going":
      return {
        result: "fail",
        text: "It is being deleted: its objects go, and their resources are kept",
        remedy: `When it has gone, run: ${install}`,
      };
    case "foreign":
      return {
        result: "fail",
        text: "It is another controller's, so it is not served",
        remedy: `${leaveOut}, or stop that controller and run: ${install} --force-conflicts`,
      };
  }
}
