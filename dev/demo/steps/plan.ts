import { check, say } from "../output.ts";
import type { Stage, Step } from "../stage.ts";

const FILE = "examples/7-plan.yaml";
const QUEUE = "moorline-example-invoices";

export const plan: Step = {
  title: "See a change before it happens",

  async run(stage: Stage): Promise<void> {
    say("A queue is already in AWS. The manifests would adopt it, and give it a new key.");
    await stage.aws.sqs.createQueue({ QueueName: QUEUE, Attributes: { VisibilityTimeout: "300" } });
    await stage.moorline("import", "--services", "sqs", "--name", QUEUE);
    const planFile = (): Promise<number> => stage.moorline("plan", "--cluster-name", "lab", "-f", FILE);
    check("The plan exits 2, for changes", await planFile(), 2);
    check("In AWS, the timeout is still 300", (await stage.queue(QUEUE))?.VisibilityTimeout, "300");

    await stage.kubectl("apply", "-f", FILE);
    await stage.waitFor("queue/invoices");
    await stage.moorline("status", "--services", "sqs,kms");
    check("Once it is applied, the plan exits 0", await planFile(), 0);
    await stage.kubectl("delete", "-f", FILE);
  },
};
