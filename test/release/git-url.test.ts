import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { test } from "vitest";
import { expectWorkingInstall, npm } from "../support/package.ts";
import { useWorld } from "../support/world.ts";

const world = useWorld({ flags: false, definitions: false, services: ["aws"] });

test("the last commit, installed from its git URL with fresh dependencies, runs the operator", async () => {
  const folder = join(world.lab.directory, "installed");
  mkdirSync(folder);
  await npm("install", "--prefix", folder, "--prefer-offline", `git+${pathToFileURL(process.cwd())}`);
  await expectWorkingInstall(world, folder);
});
