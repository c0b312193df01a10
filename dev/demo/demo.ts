/** `make demo`: shows what Moorline does, with kubectl and the examples. Run it from the root of the checkout. */
import type { Lab } from "../lab/lab.ts";
import { heading, say } from "./output.ts";
import { withRunningLab } from "./running-lab.ts";
import { Stage, type Step } from "./stage.ts";
import { alreadyThere } from "./steps/already-there.ts";
import { azure } from "./steps/azure.ts";
import { conditions } from "./steps/conditions.ts";
import { plan } from "./steps/plan.ts";
import { references } from "./steps/references.ts";
import { serverDefaults } from "./steps/server-defaults.ts";
import { upsert } from "./steps/upsert.ts";

const STEPS: Step[] = [upsert, serverDefaults, alreadyThere, conditions, references, azure, plan];

// The SDK's version is pinned, so its notice about the Node versions of later ones is only noise.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = "true";

await withRunningLab({}, async (lab: Lab): Promise<void> => {
  const stage = new Stage(lab);
  for (const [index, step] of STEPS.entries()) {
    heading(`${index + 1}/${STEPS.length}  ${step.title}`);
    await step.run(stage);
  }
  heading("Every check passed");
  say("To try it yourself in the same lab, run: make dev\n");
});
