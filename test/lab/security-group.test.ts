import { describe, expect, test } from "vitest";
import { Refusal } from "../../dev/arm/http.ts";
import { TENANT } from "../../dev/arm/sign-in.ts";
import { dataPlaneOf } from "../../src/clouds/azure/data-plane/connect.ts";
import { azureSettings } from "../../src/providers/azure/settings.ts";
import { POLICY } from "../support/annotations.ts";
import { ASO, ASO_FINALIZER, watchArmWrites, writesOfResyncs } from "../support/azure.ts";
import { type Handle, messageOf } from "../support/handle.ts";
import { useInProcessWorld } from "../support/in-process/world.ts";
import { uniqueName } from "../support/world.ts";

const world = useInProcessWorld({ services: ["entra"] });

const RESOURCE_ID = `${ASO}resource-id`;
const ALWAYS_CREATE = { operatorSpec: { creationMode: "AlwaysCreate" } };

const failure = (group: Handle, text: string) => group.until((object) => messageOf(object)?.includes(text));

function prepare() {
  const name = uniqueName("team");
  const spec = { displayName: `O'Neil & ${name}`, mailNickname: name };
  const { graph } = world.lab.arm;
  return {
    spec,
    create: (more: object = {}, metadata: object = {}) =>
      world.create("entra/SecurityGroup", name, { ...spec, ...more }, metadata),
    add: (more: object = {}) => graph.add({ ...spec, securityEnabled: true, mailEnabled: false, ...more }),
    groups: () => [...graph.groups.values()].filter(({ mailNickname }) => mailNickname === name),
  };
}

describe("a SecurityGroup", () => {
  test("is created, exported, left alone, edited and deleted", async () => {
    const { spec, create, groups } = prepare();
    const operatorSpec = { configmaps: { entraID: { name: "team", key: "id" } } };
    const group = await create({ description: "Ours", membershipType: "assignedm365", operatorSpec });
    const { metadata, status } = await group.ready();
    const fixed = { groupTypes: ["Unified"], securityEnabled: true, mailEnabled: false };
    expect(groups()).toMatchObject([{ ...spec, ...fixed, description: "Ours", id: status.entraID }]);
    expect(status).toMatchObject({ groupEmailAddress: spec.mailNickname, moorline: { claim: { account: TENANT } } });
    expect(metadata.annotations[RESOURCE_ID]).toBe(status.entraID);
    expect((await world.api("GET", "/api/v1/namespaces/default/configmaps/team")).data).toEqual({ id: status.entraID });
    expect(await writesOfResyncs(world, group, "/v1.0/")).toEqual([]);

    await group.edit({ displayName: "Renamed", description: null });
    await group.ready();
    expect(groups()).toMatchObject([{ id: status.entraID, displayName: "Renamed", description: null }]);
    await group.edit({ isAssignableToRole: true });
    await failure(group, "cannot change this: spec.isAssignableToRole");
    await group.remove();
    expect(groups()).toEqual([]);
  });

  test.each([{}, ALWAYS_CREATE])("is created once although the reply is lost and reads lag, with %j", async (mode) => {
    const { create, groups } = prepare();
    const lost = world.lab.arm.inject({ action: "PATCH", times: 1 }, "drop-reply");
    const stale = new Refusal(404, "Request_ResourceNotFound", "The resource does not exist.");
    world.lab.arm.inject({ action: "GET", body: "uniqueName", times: 2 }, stale);
    const { status } = await (await create(mode)).ready();
    expect([lost.hits, groups()]).toMatchObject([1, [{ id: status.entraID }]]);
  });

  test("adopts the one group of its display name, and keeps it under detach-on-delete", async () => {
    const { create, add, groups } = prepare();
    const existing = add({ description: "Theirs" });
    const group = await create({ membershipType: "enabled" }, { annotations: { [POLICY]: "detach-on-delete" } });
    expect((await group.ready()).status.entraID).toBe(existing.id);
    await group.remove();
    expect(groups()).toEqual([existing]);
  });

  test("makes another with AlwaysCreate", async () => {
    const { create, add, groups } = prepare();
    const existing = add();
    const group = await create(ALWAYS_CREATE);
    expect((await group.ready()).status.entraID).not.toBe(existing.id);
    await group.remove();
    expect(groups()).toEqual([existing]);
  });

  test("refuses to choose among several, until the annotation names one", async () => {
    const { create, add } = prepare();
    const [one, other] = [add(), add()];
    const group = await create();
    expect(messageOf(await failure(group, "Several groups"))).toContain(one.id);
    await group.annotate({ [RESOURCE_ID]: "../users" });
    await failure(group, "is no id of a group");
    await group.annotate({ [RESOURCE_ID]: other.id });
    expect((await group.ready()).status.entraID).toBe(other.id);
  });

  test("does not adopt a group that is no security group", async () => {
    const { create, add, groups } = prepare();
    const list = add({ securityEnabled: false, mailEnabled: true });
    const group = await create();
    await failure(group, "is no security group");
    await group.remove();
    expect(groups()).toEqual([list]);
  });

  test("that ASO manages is taken over by its id, with no write", async () => {
    const { create, add, groups } = prepare();
    const [namesake, own] = [add(), add()];
    const writes = watchArmWrites(world, "/v1.0/");
    const group = await create({}, { annotations: { [RESOURCE_ID]: own.id }, finalizers: [ASO_FINALIZER] });
    const { status, metadata } = await group.ready();
    expect([status.entraID, metadata.generation, writes()]).toEqual([own.id, 1, []]);
    await group.remove();
    expect(groups()).toEqual([namesake]);
  });

  test("is not created while the client may not look for it", async () => {
    const { create, groups } = prepare();
    const refusal = new Refusal(403, "Authorization_RequestDenied", "Insufficient privileges.");
    const denial = world.lab.arm.inject({ action: "GET" }, refusal);
    const group = await create();
    await failure(group, "Microsoft Graph permissions");
    expect(groups()).toEqual([]);
    denial.remove();
    await group.ready();
  });

  test("refuses an unknown creation mode", async () => {
    await failure(await prepare().create({ operatorSpec: { creationMode: "Always" } }), "must be one of AdoptOrCreate");
  });
});

describe("Graph's endpoint", () => {
  const { signIn } = azureSettings({ AZURE_GRAPH_ENDPOINT: "https://graph.lab.invalid" });

  /** Resolves to the audience and the URL of a call, which is not sent. */
  async function callWith(environment: object) {
    const send = async (audience, { url }) => ({ status: 200, headers: {}, body: { audience, url } });
    const identity = { environment: { ...signIn.environment, ...environment } };
    return dataPlaneOf(identity, signIn.dataPlane, { send }).graph({ method: "GET", path: "groups" });
  }

  test.each([
    [{}, "https://graph.lab.invalid"],
    [{ endpoint: "https://management.usgovcloudapi.net" }, "https://graph.microsoft.us"],
    [{ endpoint: "https://management.chinacloudapi.cn" }, "https://microsoftgraph.chinacloudapi.cn"],
  ])("for a credential of %j is %s", async (environment, audience) => {
    expect(await callWith(environment)).toEqual({ audience, url: `${audience}/v1.0/groups` });
  });

  test("is not guessed for an unknown cloud", async () => {
    await expect(callWith({ endpoint: "https://arm.lab.invalid" })).rejects.toThrow("is not known");
  });
});
