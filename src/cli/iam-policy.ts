import { Command } from "commander";
import type { ServiceKind } from "../clouds/aws/definition.ts";
import { listKinds, loadKinds } from "../registry/registry.ts";
import { sentence } from "../util/text.ts";
import { optedIn, servicesOption } from "./flags/kinds.ts";
import { booleanOption } from "./flags/values.ts";

/** The size limit of a managed policy, in characters other than white space. */
const MAX_MANAGED_POLICY = 6144;

interface Flags {
  services: string[];
  readOnly: boolean;
  import: boolean;
}

export function iamPolicyCommand(): Command {
  return new Command("iam-policy")
    .description("Print the least IAM policy that the services need, as JSON")
    .addOption(servicesOption(listKinds(["aws"])))
    .addOption(booleanOption("--read-only", "allow only reads, for --reconcile-policy skip and for plan", false))
    .addOption(booleanOption("--import", "allow only reads and lists, for import", false))
    .action(printPolicy);
}

async function printPolicy(flags: Flags): Promise<void> {
  const { policyFor } = await import("../clouds/aws/permissions.ts");
  const chosen = optedIn(listKinds(flags.services), flags.services);
  const kinds = await loadKinds(chosen.filter(({ cloud }) => cloud === "aws"));
  const services = [...new Set(kinds.map(({ kind }) => (kind as ServiceKind).service))];
  const policy = policyFor(services, flags);
  process.stdout.write(`${JSON.stringify(policy, null, 2)}\n`);
  const { length } = JSON.stringify(policy);
  if (length > MAX_MANAGED_POLICY) {
    process.stderr.write(
      `note: This has ${length} characters, and a managed policy takes ${MAX_MANAGED_POLICY}. Print fewer --services at a time.\n`,
    );
  }
  if (flags.readOnly || flags.import) return;
  for (const service of services) {
    const { leftOut } = service.permissions;
    if (leftOut) process.stderr.write(`note: ${service.name}: ${sentence(leftOut)}\n`);
  }
}
