/** Drives an Azure kind's real definition through one read and its updates, with no server. */
import { compareFields } from "../../src/engine/plan/differences.ts";
import { updateActions } from "../../src/engine/plan/update.ts";
import { declaredPaths } from "../../src/engine/resolve/desired.ts";
import { azureKinds } from "../../src/registry/all-kinds.ts";

export const GROUP = "/subscriptions/s/resourceGroups/g";

export const kindCalled = (name: string) => azureKinds.find(({ service, kind }) => `${service}/${kind}` === name);

/** Reads the reply as a resource of the kind, through a client that records what is written. `answers` has the replies of the paths below the resource. */
export async function read(kind, reply, answers = {}) {
  const [provider, ...types] = kind.data.type.split("/");
  const id = { id: `${GROUP}/providers/${provider}/${types.map((type) => `${type}/n`).join("/")}` };
  const sent: { body?: object; action?: string } = {};
  const below = (path: string) => path.slice(id.id.length + 1);
  const api = {
    subscription: "s",
    apiVersionOf: () => "2024-01-01",
    get: async ({ path }) => (path === id.id ? reply : (answers[below(path)] ?? {})),
    put: async (_address, body) => void Object.assign(sent, { body }),
    post: async ({ path }) => {
      sent.action = below(path);
      return { body: answers[below(path)] };
    },
    list: ({ path }) => answers[below(path)].value,
  };
  return { id, api, sent, observedState: await kind.read(api, id) };
}

/** Plans and sends the update for a spec from which the `removed` fields have just been taken. */
export async function reconcile(name: string, reply, spec, removed: string[] = [], answers = {}) {
  const kind = kindCalled(name);
  const { id, api, sent, observedState } = await read(kind, reply, answers);
  const input = {
    kind,
    managed: { spec, settings: { ignoredPaths: [] } },
    resolved: { spec, unknowns: [], versions: {} },
    privateState: {},
    expectations: new Map(),
  };
  const found = { id, observedState, unread: [] };
  const claim = { state: "created", managedPaths: [...declaredPaths(kind, spec, []), ...removed] };
  const comparison = compareFields(input, claim, found);
  for (const { group, change } of updateActions(input, found, comparison)) await group.write(api, id, change);
  return { ...sent, differing: comparison.diffs.map(({ path }) => path), warnings: comparison.warnings };
}

export const having = (properties: object, envelope = {}) => ({ ...envelope, properties });
