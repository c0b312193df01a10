import { describe, expect, test } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { CLAIM } from "../support/annotations.ts";
import {
  ASO,
  accountId,
  accountSpec,
  createGroup,
  existingGroup,
  groupId,
  LOCATION,
  OWNER_TAG,
  plainName,
  readyOf,
  userTagsOf,
  watchArmWrites,
} from "../support/azure.ts";
import { moorline } from "../support/commands.ts";
import { CRDS } from "../support/crds.ts";
import { conditionOf, eventually, type Handle } from "../support/handle.ts";
import { uniqueName, useWorld } from "../support/world.ts";

const world = useWorld({
  services: [
    "resources",
    "storage/StorageAccount",
    "storage/StorageAccountsBlobService",
    "storage/StorageAccountsBlobServicesContainer",
    "keyvault",
    "arm",
  ],
  controllerManager: true,
});

const POLICY = `${ASO}reconcile-policy`;
const DETACH = { annotations: { [POLICY]: "detach-on-delete" } };
const MOVED_FROM = "moorline.dev/moved-from";
const THEIRS = "created:production/default/shop";

const resource = (id: string) => world.lab.arm.resources.get(id);
const ownerTagOf = (id: string) => resource(id).tags?.[OWNER_TAG];
const tagsOf = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_none, index) => [`t${index}`, "x"]));
const refuse = (code: string, status: number, when: (call) => boolean) =>
  world.lab.arm.inject({ when }, new Refusal(status, code, "No."));

describe.concurrent("the owner tag", () => {
  test("stops a cluster from changing or deleting an account and its container, once another has taken them", async () => {
    const [{ name: group, owner }, name] = [existingGroup(world), plainName()];
    const account = await world.create("StorageAccount", name, accountSpec(owner));
    const armId = `${(await account.ready()).status.id}/blobServices/default`;
    const container = await world.create("StorageAccountsBlobServicesContainer", name, { owner: { armId } });
    await container.ready();
    world.lab.arm.resources.setTags(accountId(group, name), { [OWNER_TAG]: THEIRS });
    const writes = watchArmWrites(world, name);
    await account.edit({ accessTier: "Cool" });
    expect(readyOf(await account.because("Failed")).message).toContain("take-over-from: production");
    await container.remove();
    await account.remove();
    expect([writes(), resource(`${armId}/containers/${name}`)?.name]).toEqual([[], name]);
  });

  test("of another cluster yields to take-over-from, and lets a detached twin watch", async () => {
    const { name } = existingGroup(world);
    world.lab.arm.resources.setTags(groupId(name), { [OWNER_TAG]: THEIRS });
    const group = await createGroup(world, DETACH, name);
    await group.ready();
    expect(ownerTagOf(groupId(name))).toBe(THEIRS);
    await group.annotate({ "moorline.dev/take-over-from": "production" });
    await group.until(({ metadata }) => CLAIM in metadata.annotations);
    await group.resync();
    expect(ownerTagOf(groupId(name))).toBe(`adopted:lab/default/${name}`);
  });

  test("comes back without a PUT when another writer drops it, and enters neither the spec nor status", async () => {
    const name = uniqueName("rg");
    const group = await world.create("ResourceGroup", name, { location: LOCATION, tags: { team: "shop" } });
    await group.ready();
    world.lab.arm.resources.put(groupId(name), { location: LOCATION, tags: { team: "shop" } });
    const writes = watchArmWrites(world, name);
    const { spec, status } = await group.resync();
    expect(writes()).toEqual([`TAG ${name}`]);
    expect(resource(groupId(name)).tags).toEqual({ team: "shop", [OWNER_TAG]: `created:lab/default/${name}` });
    expect([spec.tags, status.tags, status.observed.tags]).toEqual(Array(3).fill({ team: "shop" }));
  });

  test("is not what a manifest declares under its name", async () => {
    const name = uniqueName("rg");
    const writes = watchArmWrites(world, name);
    const tags = { team: "shop", "Moorline-Owner": THEIRS };
    const group = await world.create("ResourceGroup", name, { location: LOCATION, tags });
    expect(conditionOf(await group.ready(), "Advisory")).toBeUndefined();
    expect(resource(groupId(name)).tags).toEqual({ team: "shop", [OWNER_TAG]: `created:lab/default/${name}` });
    expect(writes()).toEqual([`PUT ${name}`]);
  });

  test("is written through the resource by a credential that may not use the Tags API", async () => {
    const { name } = existingGroup(world);
    world.lab.arm.resources.setTags(groupId(name), { team: "shop" });
    refuse("AuthorizationFailed", 403, ({ path }) => path.includes(name) && path.endsWith("/tags/default"));
    expect(conditionOf(await (await createGroup(world, {}, name)).ready(), "Advisory")).toBeUndefined();
    expect(resource(groupId(name)).tags).toEqual({ team: "shop", [OWNER_TAG]: `adopted:lab/default/${name}` });
  });

  test("is only missed on a locked resource, and written once the lock is gone", async () => {
    const { name } = existingGroup(world);
    const lock = refuse("ScopeLocked", 409, ({ path, write }) => write && path.includes(name));
    const group = await createGroup(world, {}, name);
    expect(conditionOf(await group.ready(), "Advisory").message).toMatch(/no owner tag.*ScopeLocked/);
    lock.remove();
    expect(conditionOf(await group.resync(), "Advisory")).toBeUndefined();
    expect(ownerTagOf(groupId(name))).toBe(`adopted:lab/default/${name}`);
  });

  test("gives way to fifty tags of the user's, and comes with the PUT that makes room", async () => {
    const name = uniqueName("rg");
    const group = await world.create("ResourceGroup", name, { location: LOCATION, tags: tagsOf(50) });
    expect(conditionOf(await group.ready(), "Advisory").message).toContain("no owner tag");
    expect(resource(groupId(name)).tags).toEqual(tagsOf(50));
    await group.edit({ tags: { t49: null } });
    await group.ready();
    expect(userTagsOf(resource(groupId(name)))).toEqual(tagsOf(49));
    expect(ownerTagOf(groupId(name))).toBe(`created:lab/default/${name}`);
  });

  test("that a create of unknown outcome carried, and that the resource lacks, shows it to be unmanaged", async () => {
    const name = uniqueName("rg");
    const isCreate = ({ action, path }) => action === "PUT" && path === groupId(name);
    const outage = world.lab.arm.inject({ when: isCreate }, "drop-request");
    const group = await createGroup(world, { annotations: { [`${POLICY}-if-exists`]: "refuse" } }, name);
    await group.until(({ status }) => status?.moorline?.claim);
    existingGroup(world, name);
    await group.ageClaim();
    expect(readyOf(await group.because("Failed")).message).toContain("already exists");
    await group.remove();
    outage.remove();
    expect(resource(groupId(name))).toBeDefined();
  });

  test("brings back the vault that this very object deleted, and no other's", async () => {
    const [{ owner }, name] = [existingGroup(world), plainName()];
    const spec = { owner, azureName: name, location: LOCATION, properties: { sku: { family: "A", name: "standard" } } };
    const first = await world.create("Vault", name, spec);
    const { id } = (await first.ready()).status;
    world.lab.arm.resources.edit(id, { properties: { enabledForDeployment: true } });
    await first.remove();
    const other = await world.create("Vault", `${name}-other`, spec);
    await other.because("ConflictError");
    await other.remove();
    await (await world.create("Vault", name, spec)).ready();
    expect(resource(id).properties.enabledForDeployment).toBe(true);
  });
});

describe.concurrent("the deletion of a group", () => {
  const put = (group: string, path: string, body: object = {}) =>
    world.lab.arm.resources.put(`${groupId(group)}/providers/${path}`, { location: LOCATION, ...body }).id;
  const asArmResource = (name: string) =>
    world.create("ArmResource", name, {
      type: "Microsoft.Resources/resourceGroups",
      apiVersion: "2021-04-01",
      body: { location: LOCATION },
      owner: { armId: groupId(name).replace(/\/resourceGroups.*/, "") },
    });

  test.each([
    ["a ResourceGroup", (name: string) => createGroup(world, {}, name)],
    ["an ArmResource", asArmResource],
  ])(
    "that is %s is blocked by an unmanaged account on a later page, until its contents may go",
    async (_kind, create) => {
      const [name, unmanaged] = [uniqueName("rg"), plainName()];
      const group = await create(name);
      await group.ready();
      for (const app of "abcd")
        put(name, `Microsoft.AlertsManagement/smartDetectorAlertRules/Failure Anomalies - ${app}`);
      world.lab.arm.resources.put(accountId(name, unmanaged), accountSpec(undefined));
      await group.delete();
      const { message } = readyOf(await group.because("ReconciliationBlocked"));
      expect(message).toContain(unmanaged);
      expect(message).not.toContain("Failure Anomalies");
      expect(resource(accountId(name, unmanaged))).toBeDefined();
      await group.annotate({ "moorline.dev/delete-contents": "true" });
      await group.gone();
      expect(resource(groupId(name))).toBeUndefined();
    },
  );

  test("takes along what our objects own, what that manages, and Azure's by-products", async () => {
    const group = await createGroup(world);
    const account = await world.create("StorageAccount", plainName(), accountSpec({ name: group.name }));
    const managedBy = (await account.ready()).status.id.toUpperCase();
    put(group.name, "Microsoft.Network/networkInterfaces/made", { managedBy });
    put(group.name, `Microsoft.Compute/disks/web_OsDisk_1_${"0f".repeat(16)}`);
    put(group.name, "microsoft.insights/actiongroups/Application Insights Smart Detection");
    await group.remove();
    expect(resource(groupId(group.name))).toBeUndefined();
  });

  test("is not blocked by an account that its object has deleted, and that is still listed", async () => {
    const group = await createGroup(world);
    const account = await world.create("StorageAccount", plainName(), accountSpec({ name: group.name }));
    const listed = resource((await account.ready()).status.id);
    await account.remove();
    world.lab.arm.resources.lingering.push(listed);
    await group.remove();
    expect(resource(groupId(group.name))).toBeUndefined();
  });

  test("is blocked by a machine's disk that an unmanaged machine still has, and while the group cannot be listed", async () => {
    const group = await createGroup(world);
    await group.ready();
    const managedBy = `${groupId("other")}/providers/Microsoft.Compute/virtualMachines/web`;
    put(group.name, `Microsoft.Compute/disks/web_OsDisk_1_${"0f".repeat(16)}`, { managedBy });
    const denial = refuse("AuthorizationFailed", 403, ({ path }) => path === `${groupId(group.name)}/resources`);
    await group.delete();
    await group.because("AuthorizationFailed");
    denial.remove();
    expect(readyOf(await group.because("ReconciliationBlocked")).message).toContain("web_OsDisk_1");
    expect(resource(groupId(group.name))).toBeDefined();
  });
});

/** A group, an account in it, that one's blob service, and a container: each owned by the one before. */
async function createFamily(metadata: object = {}) {
  const [group, name] = [await createGroup(world, metadata), plainName()];
  const own = { namespace: group.namespace };
  const account = await world.create("StorageAccount", name, accountSpec({ name: group.name }), own);
  const service = await world.create("StorageAccountsBlobService", name, { owner: { name } }, own);
  const container = await world.create("StorageAccountsBlobServicesContainer", name, { owner: { name } }, own);
  const { status } = await container.ready();
  const writes = watchArmWrites(world, group.name);
  const expectIntact = () => {
    expect(writes().filter((write) => !write.startsWith("TAG"))).toEqual([]);
    expect(resource(status.id)).toBeDefined();
  };
  return { group, account, service, container, id: status.id, expectIntact };
}

const createSuccessor = ({ name }: Handle, metadata: object = {}) =>
  world.create("ResourceGroup", `${name}-new`, { azureName: name, location: LOCATION }, metadata);

const deleteInForeground = ({ path }: Handle) => world.api("DELETE", `${path}?propagationPolicy=Foreground`);
const allGone = (...handles: Handle[]) => Promise.all(handles.map((handle) => handle.gone()));
const ownersOf = (object) => object.metadata.ownerReferences?.map(({ name }) => name) ?? [];

describe.concurrent("a renamed owner", () => {
  test("passes its children on to the new object, where they name that", async () => {
    const { group, account, container, expectIntact } = await createFamily();
    const { uid } = (await container.get()).metadata;
    const successor = await createSuccessor(group);
    await account.edit({ owner: { name: successor.name } });
    await account.until((object) => ownersOf(object).length === 0);
    await group.remove();
    await successor.ready();
    expect(ownersOf(await account.ready())).toEqual([successor.name]);
    expect((await container.resync()).metadata.uid).toBe(uid);
    expectIntact();
    expect(ownerTagOf(groupId(group.name))).toBe(`created:lab/default/${successor.name}`);
    await deleteInForeground(account);
    await allGone(account, container);
    expect(resource(accountId(group.name, account.name))).toBeUndefined();
  });

  test.each([
    ["in the background", (group: Handle) => group.delete()],
    ["in the foreground", deleteInForeground],
  ])("keeps the resources of the children that are collected %s, at any depth", async (_how, prune) => {
    const { group, account, service, container, expectIntact } = await createFamily();
    const successor = await createSuccessor(group);
    await prune(group);
    await allGone(group, account, service, container);
    await successor.ready();
    expectIntact();
  });

  test("keeps the containers of an account, whose successor waits for an owner that is renamed too", async () => {
    const { group, account, service, container, expectIntact } = await createFamily();
    const owner = await createSuccessor(group);
    const spec = accountSpec({ name: owner.name }, { azureName: account.name });
    const successor = await world.create("StorageAccount", `${account.name}-new`, spec);
    await Promise.all([deleteInForeground(account), deleteInForeground(group)]);
    await allGone(group, account, service, container);
    await successor.ready();
    expectIntact();
    await owner.remove();
    expect(resource(groupId(group.name))).toBeUndefined();
  });

  test("passes its exports on with moved-from, while the former object is still there", async () => {
    const [{ owner }, name] = [existingGroup(world), plainName()];
    const spec = accountSpec(owner, { azureName: name, operatorSpec: { secrets: { key1: { name, key: "key" } } } });
    const former = await world.create("StorageAccount", name, spec);
    await former.ready();
    const secret = () => world.api("GET", `/api/v1/namespaces/default/secrets/${name}`);
    const { data, metadata } = await secret();
    const successor = await world.create("StorageAccount", `${name}-new`, spec, {
      annotations: { [MOVED_FROM]: name },
    });
    await successor.ready();
    expect(readyOf(await former.resync()).status).toBe("True");
    await former.remove();
    expect(await secret()).toMatchObject({
      data,
      metadata: { uid: metadata.uid, ownerReferences: [{ name: successor.name }] },
    });
  });

  test("keeps the containers of an account that is renamed alone", async () => {
    const { group, account, service, container, expectIntact } = await createFamily();
    const spec = accountSpec({ name: group.name }, { azureName: account.name });
    const successor = await world.create("StorageAccount", `${account.name}-new`, spec);
    await account.remove();
    await allGone(service, container);
    await successor.ready();
    expectIntact();
  });

  test("keeps the children of a group that is only watched", async () => {
    const skip = { annotations: { [POLICY]: "skip" } };
    const { group, account, container, expectIntact } = await createFamily();
    await group.annotate(skip.annotations);
    await createSuccessor(group, skip);
    await group.remove();
    await allGone(account, container);
    expectIntact();
  });

  test("keeps its children when it moves to another namespace, and the former one is deleted", async () => {
    const [from, to] = [await world.namespace(), await world.namespace()];
    const { group, account, container, expectIntact } = await createFamily({ namespace: from.name });
    const annotations = { [MOVED_FROM]: `${from.name}/${group.name}` };
    const successor = await createSuccessor(group, { namespace: to.name, annotations });
    await from.delete();
    await allGone(group, account, container);
    await successor.ready();
    expectIntact();
  });

  test("does not keep a child that is deleted by itself meanwhile", async () => {
    const { group, container, id } = await createFamily();
    await createSuccessor(group);
    await container.remove();
    expect(resource(id)).toBeUndefined();
  });

  test("is not what a group's twin in another namespace is, so a namespace still deletes its own children", async () => {
    const [first, second] = [await world.namespace(), await world.namespace()];
    const { group, account } = await createFamily({ namespace: first.name, ...DETACH });
    await (await createGroup(world, { namespace: second.name, ...DETACH }, group.name)).ready();
    await first.delete();
    await allGone(group, account);
    expect(resource(accountId(group.name, account.name))).toBeUndefined();
  });
});

test("the children of a renamed group are kept by an operator that never saw the former object", async () => {
  const { group, account, service, container, expectIntact } = await createFamily();
  const successor = await createSuccessor(group, { annotations: { [MOVED_FROM]: group.name } });
  await successor.ready();
  await world.operator.stop();
  for (const handle of [group, account]) {
    await handle.patch({ metadata: { finalizers: null } });
    await handle.remove();
  }
  await service.until(({ metadata }) => metadata.deletionTimestamp);
  await world.start({ flags: ["--enable-leader-election=false"] });
  await allGone(service, container);
  expectIntact();
});

describe("beside an older ASO, whose CRD lacks the kind's latest version", () => {
  const [NAME, VERSION] = ["storageaccountsfileservices.storage.azure.com", "v1api20220901storage"];
  const path = `/apis/storage.azure.com/${VERSION}/namespaces/default/storageaccountsfileservices`;

  test("its object can be an owner, and is seen by status", async () => {
    const kind = "StorageAccountsFileService";
    const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
    const versions = [{ name: VERSION, served: true, storage: true, schema }];
    const names = { kind, plural: NAME.split(".")[0] };
    const spec = { group: "storage.azure.com", scope: "Namespaced", names, versions };
    await world.api("POST", CRDS, { metadata: { name: NAME }, spec });
    const account = accountId(existingGroup(world).name, plainName());
    world.lab.arm.resources.put(account, accountSpec(undefined));
    const status = { id: `${account}/fileServices/default`, conditions: [{ type: "Ready", status: "True" }] };
    const files = { apiVersion: `storage.azure.com/${VERSION}`, kind, metadata: { name: "files" }, spec: {}, status };
    await eventually(() => world.api("POST", path, files));

    const share = await world.create("ArmResource", uniqueName("share"), {
      type: "Microsoft.Storage/storageAccounts/fileServices/shares",
      apiVersion: "2023-01-01",
      owner: { group: "storage.azure.com", kind, name: "files" },
      body: { properties: { shareQuota: 1 } },
    });
    expect((await share.ready()).status.id).toBe(`${status.id}/shares/${share.name}`);
    const { stdout } = await moorline(world, ["status", "--crd-pattern", `*/${kind}`]);
    expect(stdout).toContain(`${kind} default/files`);
  });

  test("a take-over that is left from an earlier move leaves that CRD, and a pattern takes it", async () => {
    const only = ["--only", `${NAME},storageaccountsblobservices.storage.azure.com`];
    const apply = (takeOver: string) =>
      moorline(world, ["crds", "--apply", "--services=storage", ...only, "--take-over", takeOver]);
    expect(await apply("storage")).toMatchObject({ code: 0, stdout: expect.stringContaining(`${NAME} left alone`) });
    expect((await apply("storage.azure.com/*")).stdout).toContain(`${NAME} taken over`);
  });
});
