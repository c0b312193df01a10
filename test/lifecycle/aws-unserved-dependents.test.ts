import { expect, test } from "vitest";
import { CLAIM } from "../support/annotations.ts";
import { CRDS, leanCrds } from "../support/crds.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";

const world = useInProcessWorld({ services: ["kms"] });

test("a key is not deleted while an object of a kind that another operator serves uses it, though that CRD came later", async () => {
  const key = await world.create("Key", "data", {});
  const { arn } = (await key.ready()).status.ackResourceMetadata;
  for (const crd of await leanCrds(["cloudcontrol"])) await world.api("POST", CRDS, crd);
  const { claim } = (await key.get()).status.moorline;
  const annotations = { [CLAIM]: JSON.stringify({ ...claim, name: "store", id: { identifier: "store" } }) };
  const user = await world.create("AwsResource", "store", { type: "Lab::Data::Store" }, { annotations });
  await user.patchStatus({ kmsKeys: [arn] });
  await key.delete();
  await key.because("InUse");
  expect((await world.aws.kms.describeKey({ KeyId: arn })).KeyMetadata.KeyState).toBe("Enabled");
  await user.patchStatus({ kmsKeys: [] });
  await key.gone();
});
