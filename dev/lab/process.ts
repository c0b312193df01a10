import { type ChildProcess, spawn } from "node:child_process";
import { appendFileSync, closeSync, fstatSync, openSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { whenAbandoned } from "./watchdog.ts";

export { freePort } from "./port.ts";

export interface ProcessOptions {
  command: string;
  args: string[];
  environment: NodeJS.ProcessEnv;
  /** Standard output and standard error are appended to this file. */
  logFile: string;
  /** The user and group to run as, if not this process's. */
  user?: { uid: number; gid: number };
}

export interface Exit {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface RunningProcess {
  name: string;
  /** Undefined if the command could not be run. */
  pid: number | undefined;
  /** Never rejects: a command that could not be run exits with 127, and its log says why. */
  exited: Promise<Exit>;
  isRunning(): boolean;
  /** What this run has written, without what the file held before. */
  log(): string;
  /** Sends the signal (SIGTERM by default) and waits for the exit. SIGKILL follows if that takes too long. */
  stop(signal?: NodeJS.Signals): Promise<Exit>;
}

const STOP_GRACE_MILLISECONDS: number = 30_000;
const START_LIMIT_MILLISECONDS: number = 120_000;
const POLL_MILLISECONDS: number = 25;
const TAIL_LINES: number = 25;

/** Starts a program in a process group of its own, which is killed if this process ends first. */
export function startProcess({ command, args, environment, logFile, user }: ProcessOptions): RunningProcess {
  const log: number = openSync(logFile, "a");
  const logStart: number = fstatSync(log).size;
  const child: ChildProcess = spawn(command, args, {
    ...user,
    env: environment,
    detached: true,
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  const exited: Promise<Exit> = exitOf(child, logFile);
  if (child.pid !== undefined) {
    void exited.then(whenAbandoned('kill -s KILL -- "-$1"', String(child.pid)));
  }
  return {
    name: basename(logFile, ".log"),
    pid: child.pid,
    exited,
    isRunning: (): boolean => child.exitCode === null && child.signalCode === null,
    log: (): string => readFileSync(logFile).subarray(logStart).toString(),
    stop: (signal: NodeJS.Signals = "SIGTERM"): Promise<Exit> => stop(child, exited, signal),
  };
}

/** Polls until `probe` gives a truthy value. If the program dies or takes too long, fails with the end of its log. */
export async function waitUntilReady<Value>(
  program: RunningProcess,
  probe: () => Value | undefined | Promise<Value | undefined>,
): Promise<Value> {
  const deadline: number = performance.now() + START_LIMIT_MILLISECONDS;
  while (program.isRunning() && performance.now() < deadline) {
    const value: Value | undefined = await probe();
    if (value) return value;
    await sleep(POLL_MILLISECONDS);
  }
  const problem: string = program.isRunning() ? "did not become ready" : "exited while starting";
  await program.stop("SIGKILL");
  throw failure(program, problem);
}

/** Kills a server whose data is disposable. Fails with the end of its log if it had died by itself. */
export async function discard(server: RunningProcess): Promise<void> {
  if (!server.isRunning()) throw failure(server, "exited unexpectedly");
  await server.stop("SIGKILL");
}

function failure(program: RunningProcess, problem: string): Error {
  const tail: string = program.log().trimEnd().split("\n").slice(-TAIL_LINES).join("\n");
  return new Error(`${program.name} ${problem}. Its log ends:\n${tail}`);
}

function exitOf(child: ChildProcess, logFile: string): Promise<Exit> {
  return new Promise((resolve: (exit: Exit) => void): void => {
    child.once("exit", (code: number | null, signal: NodeJS.Signals | null): void => resolve({ code, signal }));
    child.once("error", (error: Error): void => {
      appendFileSync(logFile, `${error.message}\n`);
      resolve({ code: 127, signal: null });
    });
  });
}

function stop(child: ChildProcess, exited: Promise<Exit>, signal: NodeJS.Signals): Promise<Exit> {
  if (child.pid === undefined) return exited;
  child.kill(signal);
  const timer: NodeJS.Timeout = setTimeout((): boolean => child.kill("SIGKILL"), STOP_GRACE_MILLISECONDS);
  return exited.finally((): void => clearTimeout(timer));
}
