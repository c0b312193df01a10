import { Command } from "commander";
import { crdsCommand } from "./crds.ts";
import { doctorCommand } from "./doctor.ts";
import { iamPolicyCommand } from "./iam-policy.ts";
import { runCommand } from "./run.ts";
import { VERSION } from "./version.ts";

export function createProgram(): Command {
  return new Command("moorline")
    .description("A Kubernetes operator that manages cloud resources from ACK and ASO manifests, in one process.")
    .version(VERSION)
    .addCommand(crdsCommand())
    .addCommand(runCommand())
    .addCommand(iamPolicyCommand())
    .addCommand(doctorCommand());
}
