import { EKS } from "@aws-sdk/client-eks";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import { roleArn } from "./arns.ts";

export function eksOf(world: World) {
  return clientOf(EKS, world.lab);
}

/** For the kinds that lie within a cluster. Resolves to its name. */
export async function createCluster(world: World, name: string) {
  await eksOf(world).createCluster({ name, roleArn: roleArn("cluster"), resourcesVpcConfig: {} });
  return name;
}

/** A spec's tags, and an edit that adds one, changes one and drops one. */
export const tags = { stage: "test", team: "blue" };
export const tagsEdit = { to: { cost: "42", team: "green" }, removed: {} };
