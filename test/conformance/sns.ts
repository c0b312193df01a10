import { SNS } from "@aws-sdk/client-sns";
import { ACCOUNT, clientOf, REGION } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";

/* What the fixtures of SNS share. */

export const snsOf = ({ lab }: World) => clientOf(SNS, lab);

export const snsArn = (resource: string) => `arn:aws:sns:${REGION}:${ACCOUNT}:${resource}`;

export const roleArn = (name: string) => `arn:aws:iam::${ACCOUNT}:role/${name}`;

/** Every member is given, so SNS has none to add. */
export const retries = (numRetries: number) => ({
  minDelayTarget: 1,
  maxDelayTarget: 60,
  numRetries,
  numMaxDelayRetries: 0,
  numNoDelayRetries: 0,
  numMinDelayRetries: 0,
  backoffFunction: "linear",
});
