import type { Lab } from "../dev/lab/lab.ts";

export function queue(name: string): object {
  return { apiVersion: "sqs.services.k8s.aws/v1alpha1", kind: "Queue", metadata: { name }, spec: { queueName: name } };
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
