import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { downloadMicromamba } from "./micromamba.ts";
import { run } from "./run.ts";

const PINS: string[] = [
  "kubernetes-server=1.34.3",
  "kubernetes-client=1.34.3",
  "etcd=3.4.16",
  "kubernetes-helm=4.2.0",
  "moto=5.1.22",
  "flask=3.1.3",
  "flask-cors=6.0.2",
  "python=3.12",
  "ruff=0.16.9",
];

/** Azure offers both versions. They have a prefix of their own, since they need other libraries than the rest. */
const DATABASE_PINS: string[] = ["mysql-server=8.4.2", "postgresql=16.14"];

/** PostgreSQL refuses to run as root, and no other user can enter root's home. */
const ROOT_DATABASE_CACHE: string = "/var/cache/moorline";

/**
 * Installs the lab's programs from conda-forge, unless they are cached, and returns their bin folder.
 * An install takes no lock: fill the cache once before starting labs in parallel.
 */
export function installPrograms(): Promise<string> {
  return installInto(cacheFolder(), PINS);
}

/** The same for MySQL and PostgreSQL. */
export function installDatabases(): Promise<string> {
  const isInRootsHome: boolean = process.getuid?.() === 0 && !process.env.MOORLINE_LAB_CACHE;
  return installInto(isInRootsHome ? ROOT_DATABASE_CACHE : cacheFolder(), DATABASE_PINS);
}

async function installInto(cache: string, pins: string[]): Promise<string> {
  const key: string = createHash("sha256").update(pins.join(" ")).digest("hex").slice(0, 12);
  const prefix: string = join(cache, `programs-${key}`);
  // Conda writes the prefix into the files, so a finished install is marked rather than renamed into place.
  const marker: string = join(prefix, ".complete");
  if (!existsSync(marker)) {
    await install(cache, prefix, pins);
    await writeFile(marker, `${pins.join("\n")}\n`);
  }
  return join(prefix, "bin");
}

function cacheFolder(): string {
  const { MOORLINE_LAB_CACHE, XDG_CACHE_HOME }: NodeJS.ProcessEnv = process.env;
  return resolve(MOORLINE_LAB_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "moorline"));
}

async function install(cache: string, prefix: string, pins: string[]): Promise<void> {
  console.error(`Installing the lab's programs into ${prefix}`);
  await mkdir(cache, { recursive: true });
  await rm(prefix, { recursive: true, force: true });
  const installer: string = findInstaller() ?? (await downloadMicromamba(cache));
  // Without a root, micromamba would keep its downloads in the home folder.
  const root: NodeJS.ProcessEnv = basename(installer).startsWith("micromamba")
    ? { MAMBA_ROOT_PREFIX: join(cache, "mamba") }
    : {};
  await run(
    installer,
    ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", ...pins],
    { ...root, ...process.env },
  );
}

function findInstaller(): string | undefined {
  const folders: string[] = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return ["micromamba", "mamba", "conda"]
    .flatMap((name: string): string[] => folders.map((folder: string): string => join(folder, name)))
    .find(existsSync);
}
