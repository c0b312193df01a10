import { expect, test } from "vitest";
import { scripted } from "../support/scripted-aws.ts";

test("subnets that disagree with their mappings are not written", async () => {
  const { write, writes } = scripted("elbv2/LoadBalancer", {});
  const subnetMappings = [{ subnetID: "subnet-a" }];
  const writing = write({ Name: "web" }, { subnets: ["subnet-a", "subnet-b"] }, { subnetMappings }, { subnetMappings });
  await expect(writing).rejects.toThrow("name different subnets");
  expect(writes()).toEqual([]);
});
