import { SNS } from "@aws-sdk/client-sns";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import { arnOf } from "./arns.ts";

/* What the fixtures of SNS share. */

export const snsOf = ({ lab }: World) => clientOf(SNS, lab);

export const snsArn = (resource: string) => arnOf("sns", resource);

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
