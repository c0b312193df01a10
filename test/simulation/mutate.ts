/** Runs the simulation on copies of the source that each lack one guard, and prints a table of what caught it. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { faultEveryWrite } from "./every-write.ts";
import { GUARDS } from "./guards.ts";
import { randomRun } from "./random-run.ts";
import { STORIES } from "./stories.ts";

const MOST_SEEDS = 3000;
const SEEDS_BEFORE_STORIES = 200;

/** Throws at the first violation. */
async function hunt() {
  for (let seed = 1; seed <= MOST_SEEDS; seed++) {
    (await randomRun(seed)).assertSound();
    if (seed === SEEDS_BEFORE_STORIES) for (const story of STORIES) await faultEveryWrite(story);
  }
}

function huntWithout({ file, text, without }: (typeof GUARDS)[number]) {
  const copy = mkdtempSync(join(tmpdir(), "moorline-mutant-"));
  try {
    for (const path of ["src", "dist/shapes", "test/simulation", "package.json"])
      cpSync(path, join(copy, path), { recursive: true });
    symlinkSync(resolve("node_modules"), join(copy, "node_modules"));
    writeFileSync(join(copy, file), readFileSync(file, "utf8").replace(text, without));
    return execFileSync(process.execPath, [...process.execArgv, "test/simulation/mutate.ts", "--hunt"], {
      cwd: copy,
      encoding: "utf8",
    }).trim();
  } finally {
    rmSync(copy, { recursive: true });
  }
}

if (process.argv.includes("--hunt")) {
  await hunt().catch((error) => console.log(/^.*?: [^:\n]*/.exec(error.message)?.[0] ?? error.message));
} else {
  console.log("| Guard removed | Caught by |\n|---|---|");
  for (const guard of GUARDS.filter(({ name }) => name.match(process.argv[2] ?? ""))) {
    const caught = huntWithout(guard);
    console.log(`| ${guard.name} | ${caught || "NOTHING"} |`);
    if (!caught) process.exitCode = 1;
  }
}
