import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { JsonObject } from "../../../src/util/json.ts";
import { type ProcessOptions, type RunningProcess, startProcess } from "../process.ts";
import { installDatabases } from "../programs.ts";
import type { Stoppable } from "../stoppable.ts";
import { whenAbandoned } from "../watchdog.ts";

export interface Certificate {
  cert: string;
  key: string;
}

export interface Login {
  user: string;
  password: string;
}

/** As on Azure, the administrator is no superuser. */
export const ADMINISTRATOR: Login = { user: "labadmin", password: "Testing-admin-1" };

export interface DatabaseServer extends Stoppable {
  port: number;
  /** Runs SQL as a superuser, or over TLS with the login. */
  query(sql: string, login?: Login): Promise<JsonObject[]>;
  /** The server's own record of the statements that it was sent. */
  statements(): string;
}

/** A temporary directory that has `cert.pem` and `key.pem`, and belongs to the user that runs a server's programs. */
export interface Home {
  path(name: string): string;
  start(program: string, args: string[]): RunningProcess;
  /** Runs a program to its end. Rejects with its log if it fails. */
  run(program: string, args: string[]): Promise<void>;
  /** Kills what `start` started, and removes the directory. */
  remove(): Promise<void>;
}

const NOBODY: ProcessOptions["user"] = { uid: 65534, gid: 65534 };

async function createHome({ cert, key }: Certificate): Promise<Home> {
  const programs: string = await installDatabases();
  const directory: string = await mkdtemp(join(tmpdir(), "moorline-database-"));
  const dismissWatchdog: () => void = whenAbandoned('sleep 1; rm -rf -- "$1"', directory);
  const path = (name: string): string => join(directory, name);
  const user: ProcessOptions["user"] = process.getuid?.() === 0 ? NOBODY : undefined;
  await writeFile(path("cert.pem"), cert);
  await writeFile(path("key.pem"), key, { mode: 0o600 });
  if (user) for (const owned of [directory, path("key.pem")]) await chown(owned, user.uid, user.gid);
  const started: RunningProcess[] = [];
  const start: Home["start"] = (program, args) => {
    const options = { command: join(programs, program), args, environment: { LC_ALL: "C" }, user };
    const running: RunningProcess = startProcess({ ...options, logFile: path(`${program}.log`) });
    started.push(running);
    return running;
  };
  return {
    path,
    start,
    async run(program, args) {
      const running: RunningProcess = start(program, args);
      if ((await running.exited).code !== 0) throw new Error(`${program} failed:\n${running.log()}`);
    },
    async remove() {
      await Promise.all(started.map((running) => running.stop("SIGKILL")));
      await rm(directory, { recursive: true, force: true, maxRetries: 3 });
      dismissWatchdog();
    },
  };
}

/** Starts a server in a new home, which is removed if that fails. */
export async function inNewHome(
  certificate: Certificate,
  start: (home: Home) => Promise<DatabaseServer>,
): Promise<DatabaseServer> {
  const home: Home = await createHome(certificate);
  return start(home).catch((error: unknown) => home.remove().then(() => Promise.reject(error)));
}
