import type { GetMicrovmResponse, RunMicrovmRequest } from "@aws-sdk/client-lambda-microvms";
import { lambdamicrovms } from "./service.ts";

export default lambdamicrovms.resource<RunMicrovmRequest, GetMicrovmResponse, "microvmId">("Microvm", {
  description: "One run of a Lambda MicroVM.",
  // It takes no tags, so a deletion could not find what a lost create has made.
  id: { assigned: "microvmId", recovery: "manual" },
  address: (_aws, { microvmId }) => ({ microvmIdentifier: microvmId }),
  lasting: true,
  fields: {
    imageIdentifier: { from: "imageArn", matches: (declared, arn) => arn.endsWith(`:${declared}`) || arn === declared },
    imageVersion: { normalize: (version) => String(version).replace(/\.0$/, "") },
    egressNetworkConnectors: { unordered: true },
    ingressNetworkConnectors: { unordered: true },
    logging: { writeOnly: true },
  },

  create: { op: "runMicrovm", token: "clientToken" },
  read: {
    op: "getMicrovm",
    state: {
      at: "state",
      reason: "stateReason",
      ready: ["RUNNING", "SUSPENDED"],
      deleting: ["TERMINATING"],
      gone: ["TERMINATED"],
    },
  },
  delete: "terminateMicrovm",
  list: { op: "listMicrovms", at: "items" },
});
