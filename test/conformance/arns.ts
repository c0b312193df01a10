import { ACCOUNT, REGION } from "../../dev/lab/aws.ts";

/** For what a spec names and the emulator does not look for. */
export function arnOf(service: string, resource: string) {
  return `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
}

export function roleArn(name: string) {
  return `arn:aws:iam::${ACCOUNT}:role/${name}`;
}
