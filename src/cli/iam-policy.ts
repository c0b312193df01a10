import { Command } from "commander";
import { awsKinds } from "../clouds/aws/catalog.ts";
import { entriesOf, serviceNames } from "../operator/catalog.ts";
import { sentence } from "../support/text.ts";
import { servicesOption } from "./flags.ts";
import { booleanOption } from "./values.ts";

interface Flags {
  services: string[];
  readOnly: boolean;
  import: boolean;
}

export function iamPolicyCommand(): Command {
  return new Command("iam-policy")
    .description("Print the least IAM policy that the services need, as JSON")
    .addOption(servicesOption(entriesOf(["aws"])))
    .addOption(booleanOption("--read-only", "allow only reads, for --reconcile-policy skip and for plan", false))
    .addOption(booleanOption("--import", "allow only reads and lists, for import", false))
    .action(printPolicy);
}

async function printPolicy(flags: Flags): Promise<void> {
  const { policyFor } = await import("../clouds/aws/permissions.ts");
  const names = serviceNames(entriesOf(flags.services));
  const services = [...new Set(awsKinds.map(({ service }) => service))].filter(({ name }) => names.includes(name));
  process.stdout.write(`${JSON.stringify(policyFor(services, flags), null, 2)}\n`);
  if (flags.readOnly || flags.import) return;
  for (const service of services) {
    const { leftOut } = service.permissions;
    if (leftOut) process.stderr.write(`note: ${service.name}: ${sentence(leftOut)}\n`);
  }
}
