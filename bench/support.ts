import type { Lab } from "../dev/lab/lab.ts";

/** In ACK's API. */
export function manifest(service: string, kind: string, name: string, spec: object): object {
  return { apiVersion: `${service}.services.k8s.aws/v1alpha1`, kind, metadata: { name }, spec };
}

export function queue(name: string, spec: object = {}): object {
  return manifest("sqs", "Queue", name, { queueName: name, ...spec });
}

export function key(name: string): object {
  return manifest("kms", "Key", name, { description: name });
}

export async function create(lab: Lab, ...items: object[]): Promise<void> {
  await lab.cluster.kubectl(["create", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));
}

export function report(line: string, met: boolean): void {
  console.log(`${line}: ${met ? "met" : "MISSED"}`);
  if (!met) process.exitCode = 1;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}
