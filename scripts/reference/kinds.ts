import type { AzureKind } from "../../src/clouds/azure/definition.ts";
import type { Kind } from "../../src/kind/kind.ts";
import { allKinds, awsServices } from "../../src/registry/all-kinds.ts";
import type { LoadedKind } from "../../src/registry/kind-info.ts";
import { type GroupKind, kindKey } from "../../src/util/object.ts";
import { azureSection, HOW_AZURE_IS_TESTED, testedOnArm, versionsOf } from "./azure.ts";
import { type Exercised, exercisedOf, testedOn } from "./exercised.ts";
import { type Entry, entriesOf, specRow, typeOf } from "./fields.ts";
import { bullets, code, denseTable, paragraphs, plain, section, table } from "./markdown.ts";
import { OUTSIDE_ARM } from "./outside-arm.ts";
import { permissionsSection } from "./permissions.ts";
import { quotaSection } from "./quotas.ts";
import { replayedScenes } from "./replayed.ts";
import { notesOf, servicePageName } from "./services.ts";

const NOTICE = "<!-- Written by `make docs` from the kinds in src/. Do not edit. -->";

const RECREATION = `If it is lost, it is created again only with ${code('moorline.dev/recreate: "true"')}.`;

const CHANGES = [
  ["updatable", "An edit is sent to the cloud, and drift is repaired"],
  ["immutable", "The cloud cannot change it. A difference is terminal, and undoing the edit recovers"],
  ["immutable (CRD)", "The API server refuses to change a value that is set, as with ACK's CRD"],
  ["the cloud may decide", "Where the cloud ignores the value, a difference is a warning that says why"],
  ["late initialised", "The cloud generates it, and it is written to the spec once"],
  ["always managed", "Compared at its default even if it was never declared"],
  ["managed if created", "The same, on a resource that Moorline created"],
  ["protects", "A removal leaves a value that [protects](../fields.md#protections) as it is"],
  [
    "may hold secrets",
    "A live value is [shown](../fields.md#live-values-that-are-not-shown) only if the manifest has it",
  ],
  ["call option", "It steers calls to the cloud, and is never compared"],
];

const TESTED_ON = [
  ["stock moto", "The test sets it on patched moto, and moto without our patches also keeps its value"],
  [
    "patched moto",
    "The test sets it, or for status sees it, on moto with [our patches](../../CONTRIBUTING.md#the-patches-of-moto)",
  ],
  [
    "API model",
    "The test sets it on [a fake](../../CONTRIBUTING.md#the-fake-of-awss-other-apis) that is built from the SDK's model, which cannot show that AWS agrees",
  ],
  ["nothing", "No test gives it a value, or for status sees one. The kind's example says why"],
];

const HOW_TESTED = [
  "No kind has been tried on an AWS account or an Azure subscription. Each AWS kind goes through the " +
    "[conformance test](../../CONTRIBUTING.md#the-conformance-test) on an emulator or a fake, which creates a resource, " +
    "edits and removes its fields, imports it and deletes it. [You can try them in an account](../testing-on-an-account.md).",
  "Some AWS kinds also meet replies that real AWS gave to the tests of Cloud Custodian and LocalStack (both Apache 2.0). " +
    "An _import_ must give a manifest that plans no change. A _plan_ sets the recorded request against the recorded reply. " +
    "A _refusal_ must be terminal or retried, as this project judged it. The recordings have no sequences, so they test no waits.",
  "For AWS the emulator is moto. Our patches of it rest on the same reading of AWS's documentation as the kinds do, " +
    "so a field that stock moto also keeps has had a second opinion. The column _Tested on_ is one of these:",
  table(["Tested on", "Meaning"], TESTED_ON),
  `${code("make exercised")} measures it. A field counts on stock moto if the operator reads its value back, or, for one ` +
    "that cannot be read, if the object becomes ready. Edits are not tried there, and where stock moto refuses a whole " +
    "spec, none of its fields counts. A list or a map counts as one field.",
  HOW_AZURE_IS_TESTED,
];

const SAME_NAME =
  "Where AWS gives a resource a fixed id or a creation time, its object records that value. A resource that somebody " +
  "makes under the same name after the first was deleted is then unmanaged. Each service's notes name these kinds. " +
  "For the other kinds that are known by name, such as Bucket, Function and Topic, AWS has no such value, and a later " +
  "resource that has no owner tag counts as the object's own.";

function serviceOf(kind: GroupKind): string {
  return allKinds.find((entry) => kindKey(entry.kind) === kindKey(kind))?.service ?? kind.group;
}

function isAzure(kind: Kind): kind is AzureKind {
  return "versions" in kind;
}

export function pageName(kind: GroupKind): string {
  return `${serviceOf(kind)}-${kind.kind.toLowerCase()}.md`;
}

/** `folder` leads from the page that has the link to the reference. A kind that only ACK serves has no page. */
export function linkTo(kind: GroupKind, folder: string = ""): string {
  if (!allKinds.some((entry) => kindKey(entry.kind) === kindKey(kind))) return `${kind.kind} of ${code(kind.group)}`;
  return `[${kind.kind}](${folder}${pageName(kind)})`;
}

export function kindsByService(kinds: Kind[], folder: string): string {
  const rows = [...new Set(kinds.map(({ group }) => group))].map((group) => {
    const links = kinds.filter((kind) => kind.group === group).map((kind) => linkTo(kind, folder));
    return [code(group), links.join(", ")];
  });
  return table(["API group", "Kinds"], rows);
}

export function indexPage(kinds: LoadedKind[]): string {
  const serviceLink = (entry: LoadedKind): string =>
    notesOf(entry) ? `[${entry.service}](${servicePageName(entry)})` : entry.service;
  const rows = kinds.map((entry) => [serviceLink(entry), linkTo(entry.kind), plain(entry.kind.description)]);
  return paragraphs(
    NOTICE,
    "# Kinds",
    "A service's link leads to its notes: what is particular to it, what blocks a deletion, and where it differs from ACK.",
    table(["Service", "Kind", "What it is"], rows),
    section(
      "Reading a kind's page",
      "A _required_ field is needed for a create, unless its reference is given. A nested one is needed only with its parent. " +
        "_Default_ is what a field [returns to when you remove it](../fields.md#managed-fields). _Changes_ is one of these:",
      table(["Changes", "Meaning"], CHANGES),
    ),
    section("How far a kind was tested", ...HOW_TESTED),
    section("Resources of the same name", SAME_NAME),
  );
}

export function servicePage(notes: string, kinds: LoadedKind[]): string {
  const rows = kinds.map(({ kind }) => [linkTo(kind), plain(kind.description)]);
  const service = awsServices.find(({ name }) => kinds[0]?.cloud === "aws" && name === kinds[0].service);
  return paragraphs(
    NOTICE,
    notes,
    section("Kinds", table(["Kind", "What it is"], rows)),
    service ? permissionsSection(service) : "",
    service ? quotaSection(service.actionPrefix) : "",
  );
}

export function kindPage(loaded: LoadedKind): string {
  const { kind, cloud, service } = loaded;
  const fields = entriesOf(kind.fields);
  const exercised = cloud === "aws" && !kind.anyType ? exercisedOf(service, kind.kind) : undefined;
  const outside = isAzure(kind) && kind.outsideArm ? OUTSIDE_ARM[service] : undefined;
  const specRows = fields.map((entry) =>
    specRow(
      kind,
      entry,
      exercised
        ? testedOn(exercised, "spec", entry.path, kind.modelOnly)
        : (outside?.testedOn(entry.path) ?? versionsOf(entry.field)),
    ),
  );
  const options = Object.entries(kind.options ?? {}).map(([name, { description }]) => [
    code(`${kind.group}/${name}`),
    plain(description),
  ]);
  return paragraphs(
    NOTICE,
    `# ${kind.kind}`,
    `${plain(kind.description)} Its ${code("apiVersion")} is ${code(`${kind.group}/${kind.version}`)}.`,
    notesOf(loaded) ? `Read the [notes on its service](${servicePageName(loaded)}) too.` : "",
    outside?.sentence ?? `It was [tested](README.md#how-far-a-kind-was-tested) ${howTested(loaded, exercised)}`,
    section(
      "Spec",
      "The [index](README.md#reading-a-kinds-page) explains the columns.",
      denseTable(
        ["Field", "Type", "Default", "Changes", exercised || outside ? "Tested on" : "Api-versions", "Description"],
        specRows,
      ),
    ),
    section("References", table(["Field", "Supplies", "From"], fields.flatMap(referenceRows))),
    section("Annotations", table(["Annotation", "Meaning"], options)),
    ...(isAzure(kind)
      ? [azureSection(kind, RECREATION)]
      : [section("Adoption and ownership", adoptionFacts(kind)), statusSection(kind, exercised)]),
  );
}

function howTested({ kind, service }: LoadedKind, exercised: Exercised | undefined): string {
  if (isAzure(kind)) return testedOnArm(kind);
  if (kind.anyType)
    return "on a stand-in for the Cloud Control API, and not on AWS. It has [a page in the manual](../aws-resource.md).";
  if (!kind.modelOnly) return testedOnMoto(exercised, replayedScenes(service, kind.kind));
  return "on a fake, and not on AWS: it was **checked against the API model only**. So it is [served only where you name it or its service](../aws.md#which-kinds-are-served).";
}

function testedOnMoto(exercised: Exercised | undefined, scenes: string): string {
  const reader = exercised?.readBy === "sdk" ? "with SDK calls of its own" : "only with the kind's own calls";
  const recorded = scenes
    ? `It passed ${scenes} against recorded replies of real AWS.`
    : "No recorded reply of real AWS was at hand for it.";
  return `on the moto emulator, and not on AWS. The test reads the resource back ${reader}. ${recorded}`;
}

function referenceRows({ path, field: { reference, fromConfig, type, items } }: Entry): string[][] {
  if (items?.reference) {
    const cloud = type === "map" ? "AWS" : "Azure";
    return [[code(`${path}[]`), code(`${path}[]`), `${code(items.reference.path)} of any ${cloud} object`]];
  }
  if (fromConfig) return [[code(path.replace(/[^.]+$/, fromConfig)), code(path), "A key of a ConfigMap"]];
  if (reference === undefined) return [];
  const name = path.replace(/[^.]+$/, reference.field) + (type === "list" ? "[]" : "");
  return [
    [
      code(name),
      code(path),
      `${code(reference.path)} of ${reference.target ? `a ${linkTo(reference.target)}` : "any Azure object"}`,
    ],
  ];
}

function adoptionFacts({ adoptionKeys, createRecovery, tagging, lasting, global }: Kind): string {
  const facts = [
    `Keys of ${code("services.k8s.aws/adoption-fields")}: ${adoptionKeys.map(code).join(", ")}.`,
    createRecovery === "key"
      ? "The spec is enough to find an existing resource."
      : "The spec has no unique name, so adopting a resource takes those keys.",
    tagging ? "It carries the owner tag." : "It has no owner tag: only the claim records its owner.",
    lasting && RECREATION,
    global && "It is global: no region is part of its identity.",
  ];
  return bullets(facts);
}

function statusSection({ statusFields, modelOnly }: Kind, exercised: Exercised | undefined): string {
  const rows = entriesOf(statusFields).map(({ path, field }) => [
    code(path),
    typeOf(field),
    exercised && !modelOnly ? testedOn(exercised, "status", path) : "",
    plain(field.description),
  ]);
  return section(
    "Status",
    `It has the [fields of every kind](../status.md#fields)${rows.length > 0 ? ", and these:" : "."}`,
    table(["Field", "Type", "Tested on", "Description"], rows),
  );
}
