import { existsSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { leavesOf } from "../../src/kind/field.ts";
import { hasSecret } from "../../src/kind/secrets.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";
import { filterEntries, getPath, withPath } from "../../src/util/json.ts";
import { isWanted } from "../conformance/backend.ts";
import { exampleFile } from "../conformance/example.ts";
import { groupId, OWNER_TAG } from "../support/azure.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { ownerIdFor, plainArm, watchWrites } from "../support/plain-arm.ts";
import { generatedIn, generateSpec, SECRET } from "./generated.ts";

const kinds = azureKinds.filter(
  ({ service, kind, data }) => data && isWanted(service, kind) && !existsSync(exampleFile(service, kind)),
);

/** What a kind's own checks ask of a spec. */
const REQUIRED = { SenderUsername: { username: "life" } };

/** An update leaves these out on purpose: Azure keeps them, where this server would not, or they go as a whole. */
const LEFT_OUT = {
  "apimanagement/Api": ["value"],
  "app/ContainerApp": ["configuration.ingress"],
  "sql/Server": ["administrators"],
  "web/Site": ["siteConfig"],
};

/** The actions from which an update gets the secrets that it must send back. */
const LOOKUPS = { "devices/IotHub": "listkeys", "notificationhubs/NotificationHub": "pnscredentials" };

// KINDS may leave no kind, and an empty suite is an error.
describe.runIf(kinds.length > 0)("with generated values", () => {
  const world = useInProcessWorld({ services: [...new Set(kinds.map(({ service }) => service))] });
  let bodies: ReturnType<typeof plainArm>;
  beforeAll(() => {
    bodies = plainArm(world);
  });

  test.each(kinds.map((kind) => [`${kind.service}/${kind.kind}`, kind]))(
    "%s is created, edited, repaired and deleted, with one PUT for each change and no secret shown",
    async (label, kind) => {
      bodies.clear();
      const { owner: _owner, azureName: _name, ...fields } = kind.specialize({}, [], [], kind.version).fields;
      const owner = kind.fields.owner && { armId: ownerIdFor(kind.data.type, groupId("shop")) };
      const [first, second] = [0, 1].map((round) => ({
        ...(LEFT_OUT[label] ?? []).reduce((spec, path) => withPath(spec, path, undefined), generateSpec(fields, round)),
        ...REQUIRED[kind.kind],
        owner,
      }));
      const usesSecret = JSON.stringify(first).includes(`"${SECRET.name}"`);
      const writes = watchWrites(world);
      const live = () => [...bodies.values()].find(({ id }) => id);
      const expectSettled = async (puts: number, spec) => {
        await handle.ready();
        const object = await handle.resync();
        const changes = writes().filter(({ action }) => action !== "POST" || !LOOKUPS[label]);
        expect(changes.map(({ action }) => action)).toEqual(Array(puts).fill("PUT"));
        if (!kind.data.headOnly) expect(generatedIn(live())).toEqual(generatedIn(spec));
        expect(live().tags?.[OWNER_TAG]).toBe(kind.tagging && "created:lab/default/life");
        expect(JSON.stringify([object, await handle.events()])).not.toContain("hunter");
      };

      await world.createInput({ kind: "Secret", metadata: { name: SECRET.name }, stringData: { key: "hunter1" } });
      const handle = await world.create(label, "life", first);
      await expectSettled(1, first);
      const created = live();
      if (LOOKUPS[label]) bodies.set(`${created.id.toLowerCase()}/${LOOKUPS[label]}`, { value: [] });
      const canChange = generatedIn(first).join() !== generatedIn(second).join();
      let puts = 1;

      if (canChange) {
        await handle.edit(second);
        await expectSettled(++puts, second);
        bodies.set(created.id.toLowerCase(), created);
        await handle.resync();
        await expectSettled(++puts, second);
      }

      if (usesSecret) {
        const patch = { data: { key: Buffer.from("hunter2").toString("base64") } };
        await world.api(
          "PATCH",
          `/api/v1/namespaces/default/secrets/${SECRET.name}`,
          patch,
          "application/merge-patch+json",
        );
        await handle.resync();
        await expectSettled(++puts, second);
        expect(
          JSON.stringify(live())
            .match(/hunter\d/g)
            .filter((text) => text !== "hunter2"),
        ).toEqual([]);
      }

      const protecting = leavesOf(fields).filter(({ field }) => field.protects === true && !hasSecret(field));
      const optional = filterEntries(
        second,
        (name) => name in fields && !fields[name].required && !REQUIRED[kind.kind]?.[name],
      );
      await handle.edit(Object.fromEntries(Object.keys(optional).map((name) => [name, null])));
      await handle.ready();
      const kept = generatedIn(protecting.map(({ path }) => ({ value: getPath(canChange ? second : first, path) })));
      expect(
        kept.filter((value) => !generatedIn(live()).includes(value)),
        "protections that were lowered",
      ).toEqual([]);

      await handle.delete();
      if (kind.data.undeletable) return void (await handle.because("DeletionNotSupportedInAzure"));
      if (kind.withoutConsent) return void (await handle.because("ReconciliationBlocked"));
      await handle.gone();
      expect(live()).toBeUndefined();
    },
  );
});
