import { join } from "node:path";
import { discard, type RunningProcess, waitUntilReady } from "./process.ts";
import { run } from "./run.ts";
import type { Workspace } from "./workspace.ts";

export interface Etcd {
  url: string;
  pid: number | undefined;
  compact(): Promise<void>;
  stop(): Promise<void>;
}

// The kernel picks the ports, so an API server can never reach the etcd of another lab that won a race for one.
const ANY_PORT: string = "http://127.0.0.1:0";
const SERVING: RegExp = /serving insecure client requests on (127\.0\.0\.1:\d+),/;

export async function startEtcd(workspace: Workspace): Promise<Etcd> {
  const etcd: RunningProcess = workspace.start("etcd", [
    `--data-dir=${join(workspace.directory, "etcd")}`,
    `--listen-client-urls=${ANY_PORT}`,
    `--advertise-client-urls=${ANY_PORT}`,
    `--listen-peer-urls=${ANY_PORT}`,
    `--initial-advertise-peer-urls=${ANY_PORT}`,
    `--initial-cluster=default=${ANY_PORT}`,
    "--enable-grpc-gateway=false",
    "--unsafe-no-fsync",
    // Even a lone member waits for an election.
    "--heartbeat-interval=50",
    "--election-timeout=250",
    // Without progress reports, a watch that names no resourceVersion times out after 3 s.
    "--experimental-watch-progress-notify-interval=1s",
  ]);
  const url: string = `http://${await waitUntilReady(etcd, (): string | undefined => SERVING.exec(etcd.log())?.[1])}`;
  return {
    url,
    pid: etcd.pid,
    compact: (): Promise<void> => compact(workspace, url),
    stop: (): Promise<void> => discard(etcd),
  };
}

async function compact(workspace: Workspace, url: string): Promise<void> {
  const etcdctl = (...args: string[]): Promise<string> =>
    run("etcdctl", [`--endpoints=${url}`, ...args], workspace.environment);
  // The write gives the current revision, and one that no earlier compaction has reached.
  const reply: { header: { revision: number } } = JSON.parse(await etcdctl("put", "/lab", "", "--write-out=json"));
  await etcdctl("compact", "--physical", String(reply.header.revision));
}
