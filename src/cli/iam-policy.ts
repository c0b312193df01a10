import { Command } from "commander";
import type { ServiceKind } from "../clouds/aws/definition.ts";
import type { PolicyDocument } from "../clouds/aws/permissions.ts";
import { MAX_INLINE_POLICIES, MAX_MANAGED_POLICY, sizeOf, splitPolicy } from "../clouds/aws/split-policy.ts";
import { listKinds, loadKinds } from "../registry/registry.ts";
import { sentence } from "../util/text.ts";
import { optedIn, servicesOption } from "./flags/kinds.ts";
import { booleanOption } from "./flags/values.ts";

const POLICIES_OF_A_ROLE = 10;

interface Flags {
  services: string[];
  readOnly: boolean;
  import: boolean;
  split: boolean;
}

export function iamPolicyCommand(): Command {
  return new Command("iam-policy")
    .description("Print the least IAM policy that the services need, as JSON")
    .addOption(servicesOption(listKinds(["aws"])))
    .addOption(booleanOption("--read-only", "allow only reads, for --reconcile-policy skip and for plan", false))
    .addOption(booleanOption("--import", "allow only reads and lists, for import", false))
    .addOption(booleanOption("--split", "print policies that each fit a managed policy, one a line", false))
    .action(printPolicy);
}

async function printPolicy(flags: Flags): Promise<void> {
  const { policyFor } = await import("../clouds/aws/permissions.ts");
  const chosen = optedIn(listKinds(flags.services), flags.services);
  const kinds = await loadKinds(chosen.filter(({ cloud }) => cloud === "aws"));
  const services = [...new Set(kinds.map(({ kind }) => (kind as ServiceKind).service))];
  print(policyFor(services, flags), flags.split);
  if (flags.readOnly || flags.import) return;
  for (const service of services) {
    const { leftOut } = service.permissions;
    if (leftOut) note(`${service.name}: ${sentence(leftOut)}`);
  }
}

function print(policy: PolicyDocument, split: boolean): void {
  const size = sizeOf(policy);
  if (!split && size <= MAX_INLINE_POLICIES) {
    process.stdout.write(`${JSON.stringify(policy, null, 2)}\n`);
    if (size > MAX_MANAGED_POLICY) note("This fits an inline policy. For managed policies, add --split.");
    return;
  }
  const parts = splitPolicy(policy);
  process.stdout.write(parts.map((part) => `${JSON.stringify(part)}\n`).join(""));
  if (!split)
    note(`IAM takes no policy of ${size} characters, so these are ${parts.length} managed policies, one a line.`);
  if (parts.length > POLICIES_OF_A_ROLE)
    note(`By default a role takes ${POLICIES_OF_A_ROLE} managed policies. Raise that quota, or name fewer --services.`);
}

function note(text: string): void {
  process.stderr.write(`note: ${text}\n`);
}
