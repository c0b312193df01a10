import { readFileSync } from "node:fs";
import { SageMaker } from "@aws-sdk/client-sagemaker";
import { expect } from "vitest";
import { parseAllDocuments } from "yaml";
import { ENDLESS } from "../../dev/aws-model/services/sagemaker.ts";
import { clientOf } from "../../dev/lab/aws.ts";
import type { World } from "../support/world.ts";
import { exampleFile, expand } from "./example.ts";
import type { Fixture } from "./fixture.ts";

export const sagemakerOf = ({ lab }: World): SageMaker => clientOf(SageMaker, lab);

/** The spec of the first manifest in a kind's example, with no generated values. */
export function exampleSpec(kind: string, name: string) {
  const [first] = parseAllDocuments(readFileSync(exampleFile("sagemaker", kind), "utf8"));
  return expand(first.toJS().spec, { name });
}

export function jobFixture(kind: string): Fixture {
  return {
    cases: {
      async "stops a running job when its object is deleted, and keeps its record"(unique, world) {
        const name = `${unique}-${ENDLESS}`;
        const job = await world.create(`sagemaker/${kind}`, name, exampleSpec(kind, name));
        await job.because("CloudBusy");
        await job.remove();
        const live = await sagemakerOf(world)[`describe${kind}`]({ [`${kind}Name`]: name });
        expect(live[`${kind}Status`]).toBe("Stopped");
      },
    },
  };
}
