import { expect } from "vitest";
import { CLAIM } from "../support/annotations.ts";
import type { ConformanceRun } from "./conformance-run.ts";

export async function surviveLostReply(run: ConformanceRun) {
  const creates = loseCreateReply(run);
  await run.apply(run.variant.spec);
  await answerIfAsked(run);
  await run.expectSynced(run.valuesOf(run.variant.spec));
  await run.expectOwner(run.kind.createRecovery === "manual" ? "adopted" : "created");
  expectOneCreate(run, creates());
  expect(await run.possibleIds()).toEqual([run.id]);
}

export async function deleteWhileUnknown(run: ConformanceRun) {
  const handle = run.world.handle(run.kindName, run.name);
  let deletion: ReturnType<typeof handle.delete>;
  const creates = loseCreateReply(run, () => {
    deletion = handle.delete();
  });
  await run.apply(run.variant.spec);
  await answerIfAsked(run);
  await handle.gone();
  const { metadata, status } = await deletion;
  expect(JSON.parse(metadata.annotations[CLAIM]).stage).toBe("attempted");
  expect(status?.ackResourceMetadata?.arn).toBeUndefined();
  expectOneCreate(run, creates());
  for (const id of await run.possibleIds()) await run.expectGone(id);
}

/** A kind that has no way to look for its resource asks the user. */
async function answerIfAsked(run: ConformanceRun) {
  if (run.kind.createRecovery !== "manual") return;
  await run.handle.because("CreateUnknown");
  const [id] = await run.possibleIds();
  await run.handle.annotate({ "services.k8s.aws/adoption-fields": JSON.stringify(id) });
}

/** A create may be sent again only with the same token. */
function expectOneCreate({ kind }: ConformanceRun, creates) {
  expect(creates[0].status).toBeLessThan(300);
  expect(kind.modelOnly ?? false, "modelOnly, which the fake's kinds have").toBe(creates[0].byStandIn);
  expect(kind.createRecovery === "token" ? new Set(creates.map(({ body }) => body)).size : creates.length).toBe(1);
}

/** The first write that names the run is its create. Returns a function that lists the calls of that action. */
function loseCreateReply({ world, name, variant: { mark = name } }: ConformanceRun, onArrival = () => {}) {
  const calls = world.watchCalls(mark);
  const when = ({ write }) => {
    if (write) onArrival();
    return write;
  };
  world.lab.proxy.inject({ body: mark, when, times: 1 }, "drop-reply");
  return () => {
    const writes = calls().filter(({ write }) => write);
    // Some kinds are deleted by the same call.
    return writes.filter(({ action, body }) => action === writes[0].action && !body.includes("DELETE"));
  };
}
