import { readFileSync } from "node:fs";

/* What a process has used, from Linux's /proc. */

interface Process {
  pid: number | undefined;
}

const TICKS_A_SECOND = 100;

export function cpuSeconds({ pid }: Process): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").replace(/.*\) /, "").split(" ");
  return (Number(fields[11]) + Number(fields[12])) / TICKS_A_SECOND;
}

export function residentMegabytes(processes: Process[]): number {
  const kibibytes = processes.map(({ pid }) => /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]);
  return (sum(kibibytes.map(Number)) * 1024) / 1e6;
}

export function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}
