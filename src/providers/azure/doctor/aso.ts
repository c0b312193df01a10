import { crdName } from "../../../controller/cache/crd-state.ts";
import type { KubeClient } from "../../../kube/client.ts";
import { containersOf, DEPLOYMENT, hasReplicas, valuesGiven } from "../../../offline/doctor/deployments.ts";
import { cannotCheck, type Finding } from "../../../offline/doctor/finding.ts";
import type { Remark } from "../../../offline/doctor/inventory.ts";
import { globsIn, matchesGlob } from "../../../registry/crd-pattern.ts";
import { asJsonObject, asList, getPath, type Json, nonEmptyString } from "../../../util/json.ts";
import { type KubeObject, kindKey, type ResourceType } from "../../../util/object.ts";
import { quote } from "../../../util/text.ts";

const NAME_LABEL = "app.kubernetes.io/name";
const NAME = "azure-service-operator";
const LABELS = [NAME_LABEL, "app.kubernetes.io/version", "serviceoperator.azure.com/version"];

const WEBHOOK_CONFIGURATIONS = ["MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"].map((kind) => ({
  group: "admissionregistration.k8s.io",
  version: "v1",
  kind,
  plural: `${kind.toLowerCase()}s`,
}));

/** A kind whose CRD is Moorline's. */
export interface Moved {
  kind: ResourceType;
  crd: KubeObject;
}

/** The objects besides CRDs that can show a running ASO. */
export interface AsoEvidence {
  deployments: KubeObject[];
  configurations: { kind: string; name: string; webhooks: Json[] }[];
}

/** Finds what remains of ASO for the kinds that have moved to Moorline. ASO may go on serving other kinds. */
export async function checkAso(client: KubeClient, moved: Moved[]): Promise<Finding[]> {
  if (moved.length === 0) return [];
  const evidence: AsoEvidence = { deployments: [], configurations: [] };
  const lists = await Promise.allSettled([
    client.list({ type: DEPLOYMENT }, (deployment) => evidence.deployments.push(deployment)),
    ...WEBHOOK_CONFIGURATIONS.map((type) =>
      client.list({ type }, ({ metadata: { name }, webhooks }: KubeObject & { webhooks?: Json }) =>
        evidence.configurations.push({ kind: type.kind, name, webhooks: asList(webhooks) }),
      ),
    ),
  ]);
  evidence.configurations.sort((left, right) => left.kind.localeCompare(right.kind));
  const failure = lists.find((list) => list.status === "rejected");
  const remedy = "Run doctor as a user who may list Deployments and webhook configurations";
  return moved.flatMap((each): Finding[] => {
    const check = `aso ${kindKey(each.kind)}`;
    const findings = leftoversOf(each, evidence).map((remark) => ({ check, ...remark }));
    if (failure) return [...findings, ...cannotCheck(check, remedy)(failure.reason)];
    return findings.length > 0 ? findings : [{ result: "ok", check, text: "Nothing is left of ASO" }];
  });
}

function leftoversOf(moved: Moved, { deployments, configurations }: AsoEvidence): Remark[] {
  const { kind } = moved;
  return [
    ...deployments.filter((each) => isAso(each) && hasReplicas(each)).flatMap((each) => matchingPatterns(kind, each)),
    ...labelsLeft(moved),
    ...conversionLeft(moved),
    ...configurations.flatMap((configuration) => webhooksLeft(kind, configuration)),
  ];
}

function isAso(deployment: KubeObject): boolean {
  return (
    deployment.metadata.labels?.[NAME_LABEL] === NAME ||
    containersOf(deployment).some(({ image }) =>
      /(^|\/)azure-?service-?operator([:@]|$)/.test(nonEmptyString(image) ?? ""),
    )
  );
}

function matchingPatterns(type: ResourceType, deployment: KubeObject): Remark[] {
  const { namespace, name } = deployment.metadata;
  return valuesGiven(deployment, "--crd-pattern")
    .flatMap(globsIn)
    .filter((pattern) => matchesGlob(pattern, type))
    .map((pattern) => ({
      result: "fail",
      text: `ASO's Deployment ${namespace}/${name} runs with ${quote(pattern)} in --crd-pattern, so it serves this kind too`,
      remedy: "Stop it, take the kind out of its crdPattern, and start it again",
    }));
}

function labelsLeft({ kind, crd: { metadata } }: Moved): Remark[] {
  const { labels = {} } = metadata;
  if (labels[NAME_LABEL] !== NAME) return [];
  const removals = LABELS.filter((label) => label in labels).map((label) => `${label}-`);
  return [
    {
      result: "fail",
      text: "The CRD has ASO's labels, so ASO takes it back when it starts",
      remedy: `Run: kubectl label crd ${crdName(kind)} ${removals.join(" ")}`,
    },
  ];
}

function conversionLeft({ kind, crd: { spec = {} } }: Moved): Remark[] {
  if (getPath(spec, "conversion.strategy") !== "Webhook") return [];
  const patch = JSON.stringify({ spec: { conversion: { strategy: "None", webhook: null } } });
  return [
    {
      result: "fail",
      text: "The CRD converts through a webhook, so its objects cannot be read without ASO",
      remedy: `Run: kubectl patch crd ${crdName(kind)} --type merge -p '${patch}'`,
    },
  ];
}

/** ASO names each entry after its verb, its version and the CRD. */
function webhooksLeft(type: ResourceType, { kind, name, webhooks }: AsoEvidence["configurations"][number]): Remark[] {
  const entries = webhooks
    .map((webhook) => String(asJsonObject(webhook).name))
    .filter((entry) => entry.replace(/^(default|validate)\.v\w+\./, "/") === `/${crdName(type)}`);
  if (entries.length === 0) return [];
  const patch = JSON.stringify({ webhooks: entries.map((entry) => ({ name: entry, $patch: "delete" })) });
  return [
    {
      result: "fail",
      text: `The ${kind} ${name} sends this kind to ASO, so no object can be written while ASO is away`,
      remedy: `Take the entries out of what installs ASO, and run: kubectl patch ${kind.toLowerCase()} ${name} -p '${patch}'`,
    },
  ];
}
