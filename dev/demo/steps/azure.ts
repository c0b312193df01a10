import { check, say } from "../output.ts";
import type { Stage, Step } from "../stage.ts";

const FILE = "examples/6-azure.yaml";
const ACCOUNT = "storageaccount/moorlineexample";
const GROUP = "resourcegroup/moorline-example";
const POLICY = "serviceoperator.azure.com/reconcile-policy";

export const azure: Step = {
  title: "Azure's manifests run in the same process",

  async run(stage: Stage): Promise<void> {
    const { calls, resources } = stage.lab.arm;
    say("A storage account waits for its resource group, and then for Azure's long operation.");
    await stage.kubectl("apply", "-f", FILE);
    await stage.waitFor(ACCOUNT);
    await stage.kubectl("get", ACCOUNT, GROUP);
    const id = await stage.read(ACCOUNT, ".status.id");
    await stage.resync(ACCOUNT);
    const puts = calls.filter(({ action, path }) => action === "PUT" && path === id);
    check("A resync sent no second PUT, though Azure added defaults and respelt the location", puts.length, 1);

    say("The account is to be kept. Deleting its group would delete it too.");
    await stage.kubectl("annotate", ACCOUNT, `${POLICY}=detach-on-delete`);
    await stage.kubectl("delete", GROUP, "--wait=false");
    await stage.waitUntil(GROUP, '.status.conditions[?(@.type=="Ready")].reason', "ReconciliationBlocked");
    await stage.kubectl("get", GROUP);
    check("The account is still in Azure", resources.get(id) !== undefined, true);

    await stage.kubectl("annotate", ACCOUNT, `${POLICY}-`);
    await stage.kubectl("delete", "--ignore-not-found", "-f", FILE);
    check("Once it was no longer kept, it went with its group", resources.get(id), undefined);
  },
};
