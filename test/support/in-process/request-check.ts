import { NormalizedSchema } from "@smithy/core/schema";
import { vi } from "vitest";
import { faultsOf } from "../../../dev/aws-model/check.ts";
import type { AwsService } from "../../../src/clouds/aws/kind.ts";

/** From now on, checks each request of these services against the SDK's model, and adds what is wrong to `faults`. */
export function checkRequests(services: AwsService[], faults: string[]) {
  const check = (next, context) => (call) => {
    const [, , name, , input] = context.__smithy_context.operationSchema;
    faults.push(...faultsOf(NormalizedSchema.of(input), call.input, name));
    return next(call);
  };
  for (const service of services) {
    const { createClient } = service;
    vi.spyOn(service, "createClient").mockImplementation(async (settings) => {
      const client = await createClient(settings);
      for (const each of [client, client.companion]) each?.middlewareStack.add(check, { step: "initialize" });
      return client;
    });
  }
}
