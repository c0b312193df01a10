import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "vitest";
import { expectWorkingInstall, npm } from "../support/package.ts";
import { useWorld } from "../support/world.ts";

const world = useWorld({ flags: false, definitions: false, services: ["sqs"] });

const { scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));

/** Packs a copy without scripts: npm runs `prepare` even with --ignore-scripts, which would rebuild under other tests. */
async function pack(folder: string) {
  for (const path of manifest.files) cpSync(path, join(folder, path), { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return join(folder, (await npm("pack", folder, "--pack-destination", folder)).trim());
}

/** Links only the declared dependencies, so that importing any other package fails as it would for a user. */
async function install(tarball: string, folder: string) {
  const links = Object.keys(manifest.dependencies).map((name) => [name, `file:${resolve("node_modules", name)}`]);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: Object.fromEntries(links) }));
  await npm("install", "--prefix", folder, "--offline", "--install-links=false", "--ignore-scripts", tarball);
}

test("packed and installed outside the checkout, it runs the operator", async () => {
  const folder = join(world.lab.directory, "installed");
  await install(await pack(join(world.lab.directory, "packed")), folder);
  await expectWorkingInstall(world, folder);
});
