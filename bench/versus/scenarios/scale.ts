import type { ApiRequest } from "../../../dev/lab/lab.ts";
import { NAMES } from "../contenders.ts";
import { fill, namesOf, perObject, QUEUES, type QueueStage, requestsOf, trafficOf, withQueues } from "../queues.ts";
import type { Figures, Scenario } from "../scenario.ts";
import { residentMegabytes } from "../usage.ts";

const [FEW, MANY] = [1000, 10_000];
/** Both lie far from either end of the list. */
const EDITED = [`up-to-${MANY}-5000`, `up-to-${MANY}-7000`] as const;

const EDIT = "One edit just after a restart with 10,000 queues (s)";
const LATER_EDIT = "Another edit, during the resync that follows (s)";
const MEMORY = "Memory with 10,000 queues, after a resync (MB)";
const REQUESTS = "Kubernetes requests for a resync";
const CALLS = "AWS calls for a resync";
const WRITES = "Writes in the whole resync";
const timeAt = (count: number): string => `Time for each queue, up to ${count.toLocaleString("en")} (ms)`;
const memoryAt = (count: number): string => `Memory for each queue, up to ${count.toLocaleString("en")} (kB)`;

export const scale: Scenario = {
  title: "Many queues",
  charted: [EDIT, MEMORY],
  contenders: ({ ours, best }) => [ours, ...best],
  run: (contender, { delay }) =>
    withQueues(contender, delay, async (queues) => ({ ...(await grow(queues)), ...(await restart(queues)) })),
  targets(median) {
    const ours = (figure: string): number => median(NAMES.ours, figure);
    return [
      { name: EDIT, value: ours(EDIT), atMost: 5 },
      { name: MEMORY, value: ours(MEMORY), atMost: 200 },
      { name: `${REQUESTS}, against ACK`, value: ours(REQUESTS) / median(NAMES.best, REQUESTS), below: 1 },
      { name: `${CALLS}, against ACK`, value: ours(CALLS) / median(NAMES.best, CALLS), below: 1 },
      { name: WRITES, value: ours(WRITES), atMost: 0 },
      { name: "Time for each queue, 10,000 against 1,000", value: ours(timeAt(MANY)) / ours(timeAt(FEW)), atMost: 1 },
      {
        name: "Memory for each queue, 10,000 against 1,000",
        value: ours(memoryAt(MANY)) / ours(memoryAt(FEW)),
        atMost: 1,
      },
    ];
  },
};

/** Memory counts from that of an operator with one queue. */
async function grow(queues: QueueStage): Promise<Figures> {
  await fill(queues, ["first"]);
  const idle = residentMegabytes(queues.stage.processes);
  const figures: Figures = {};
  let elapsed = 0;
  for (const count of [FEW, MANY]) {
    const startedAt = performance.now();
    await fill(queues, namesOf(count - queues.syncedAt.size, `up-to-${count}`));
    elapsed += performance.now() - startedAt;
    figures[timeAt(count)] = elapsed / count;
    figures[memoryAt(count)] = ((residentMegabytes(queues.stage.processes) - idle) * 1000) / count;
  }
  return figures;
}

/** Both operators visit every object when they start, as they do in a resync. */
async function restart(queues: QueueStage): Promise<Figures> {
  const { stage, cloud } = queues;
  await trafficOf(queues);
  await stage.stop();
  const [visited, written] = [new Set<string>(), [] as string[]];
  cloud.onCall = (action, name) => {
    if (!/^(Get|List)/.test(action)) written.push(name);
    return void visited.add(name);
  };
  const before = await trafficOf(queues);
  const edit = await timeEdit(queues, EDITED[0], () => stage.start(cloud.url));
  const laterEdit = await timeEdit(queues, EDITED[1]);
  await stage.until(() => visited.size >= MANY);
  const { kubernetes, aws } = perObject(before, await trafficOf(queues), MANY);
  const stored = (await requestsOf(stage)).slice(before.kubernetes).filter(({ verb }) => verb !== "get");
  const writes = written.filter(isUnedited).length + beyondEdits(stored);
  const times = { [EDIT]: edit, [LATER_EDIT]: laterEdit };
  const traffic = { [REQUESTS]: kubernetes, [CALLS]: aws, [WRITES]: writes };
  return { ...times, [MEMORY]: residentMegabytes(stage.processes), ...traffic };
}

/** An Event's name starts with its object's. The audit log lacks a generated name, so each edit may have one Event without. */
function beyondEdits(writes: ApiRequest[]): number {
  const unnamedEvents = writes.filter(({ resource, name }) => resource === "events" && !name).length;
  return writes.filter(({ name = "" }) => isUnedited(name)).length - Math.min(unnamedEvents, EDITED.length);
}

function isUnedited(name: string): boolean {
  return !EDITED.some((edited) => name.startsWith(edited));
}

/** Until the cloud has the new value. What comes `first` counts. */
async function timeEdit({ stage, cloud }: QueueStage, name: string, first?: () => Promise<void>): Promise<number> {
  const startedAt = performance.now();
  await first?.();
  await stage.send("PATCH", `${QUEUES}/${name}`, { spec: { visibilityTimeout: "61" } });
  await stage.until(() => cloud.queues.get(name)?.attributes.VisibilityTimeout === "61");
  return (performance.now() - startedAt) / 1000;
}
