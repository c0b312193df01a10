/** `write-aso-data.ts FOLDER` rewrites `data/aso/` from a folder that describes ASO's API, with one file for each group. */
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DATA_FOLDER, readGroup } from "../src/clouds/azure/aso/data.ts";
import { mapValues } from "../src/util/json.ts";
import type { DescribedGroup } from "./aso/described.ts";
import { kindDataOf } from "./aso/kind.ts";

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error("Name the folder that describes ASO's API");
for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
  const { group, kinds, shapes }: DescribedGroup = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const service = group.replace(/\.azure\.com$/, "");
  const output = join(DATA_FOLDER, `${service}.json`);
  const earlier = existsSync(output) ? readGroup(service) : {};
  const data = mapValues(kinds, (kind, name) => kindDataOf(name, kind, shapes, earlier[name]));
  writeFileSync(output, JSON.stringify({ ...earlier, ...data }));
}
execFileSync("npx", ["biome", "format", "--write", DATA_FOLDER], { stdio: "inherit" });
