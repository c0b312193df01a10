import {
  type CrdState,
  crdName,
  crdStateOf,
  installCommand,
  takeBackCommand,
} from "../../controller/cache/crd-state.ts";
import type { KubeClient } from "../../kube/client.ts";
import { CRD } from "../../kube/types.ts";
import type { KubeObject, ResourceType } from "../../util/object.ts";
import { cannotCheck, type Finding } from "./finding.ts";

export interface CrdReport {
  /** Absent if the CRD could not be read. */
  state?: CrdState;
  crd?: KubeObject;
  findings: Finding[];
}

export async function checkCrd(
  client: KubeClient,
  { kind, service }: { kind: ResourceType; service: string },
): Promise<CrdReport> {
  const name = crdName(kind);
  const check = `crd ${name}`;
  try {
    const crd = await client.get({ type: CRD, name });
    const state = crdStateOf(crd);
    return { state, crd, findings: [{ check, ...judge(state, service, name) }] };
  } catch (error) {
    return { findings: cannotCheck(check, "Run doctor as a user who may get CRDs")(error) };
  }
}

function judge(state: CrdState, service: string, name: string): Omit<Finding, "check"> {
  const install = installCommand(service);
  const leaveOut = `Leave ${service} out of --services`;
  switch (state) {
    case "ours":
      return { result: "ok", text: "It is Moorline's" };
    case "missing":
      return { result: "fail", text: "It is not installed", remedy: `${leaveOut}, or run: ${install}` };
    case "terminating":
      return {
        result: "fail",
        text: "It is being deleted: its objects are deleted, and their resources are retained",
        remedy: `When it has gone, run: ${install}`,
      };
    case "foreign":
      return {
        result: "fail",
        text: "It is another controller's, so it is not served",
        remedy: `${leaveOut}, or stop that controller and run: ${takeBackCommand(service, name)}`,
      };
  }
}
