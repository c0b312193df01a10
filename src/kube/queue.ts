import type { Clock } from "../support/clock.ts";
import { ensure } from "../support/memo.ts";

/** Edits, deletions and retries are urgent. Resyncs are routine. */
export type Priority = "urgent" | "routine";

/** Keys in one lane share its workers, and no other lane's. */
export interface LaneChoice {
  name: string;
  workers: number;
}

export interface QueueOptions {
  clock: Clock;
  laneOf(key: string): LaneChoice;
  /** Must not reject. `askedAt` is the wall time of the latest request that this run answers. */
  work(key: string, askedAt: number, priority: Priority): Promise<void>;
  onWait?(priority: Priority, milliseconds: number): void;
}

interface Request {
  priority: Priority;
  askedAt: number;
  queuedAt: number;
}

interface Lane {
  workers: number;
  waiting: Record<Priority, Map<string, Request>>;
  running: Record<Priority, number>;
  urgentInARow: number;
}

/** Routine work gets one start in this many while urgent work is waiting, and at most half of the workers. */
const ROUTINE_SHARE = 5;

/** Runs work for keys. A key waits at most once and never runs twice at a time: a request during a run means one more. */
export class WorkQueue {
  private readonly lanes = new Map<string, Lane>();
  private readonly waitingIn = new Map<string, Lane>();
  private readonly running = new Map<string, { finished: Promise<void>; again?: Priority }>();
  private readonly timers = new Map<string, () => void>();
  private stopped = false;

  constructor(private readonly options: QueueOptions) {}

  add(key: string, priority: Priority): void {
    if (this.stopped) return;
    this.cancel(key);
    const run = this.running.get(key);
    if (run) run.again = run.again === "urgent" ? "urgent" : priority;
    else this.enqueue(key, priority);
  }

  /** Replaces any earlier plan for the key. */
  addAfter(key: string, priority: Priority, delay: number): void {
    this.cancel(key);
    if (!this.stopped)
      this.timers.set(
        key,
        this.options.clock.after(delay, () => this.add(key, priority)),
      );
  }

  /** Drops what `addAfter` planned. */
  cancel(key: string): void {
    this.timers.get(key)?.();
    this.timers.delete(key);
  }

  depth(priority: Priority): number {
    return [...this.lanes.values()].reduce((sum, lane) => sum + lane.waiting[priority].size, 0);
  }

  /** Starts nothing more, and resolves when what is running has ended. */
  async drain(): Promise<void> {
    this.stopped = true;
    for (const key of this.timers.keys()) this.cancel(key);
    await Promise.all([...this.running.values()].map(({ finished }) => finished));
  }

  private enqueue(key: string, priority: Priority): void {
    const { clock } = this.options;
    const lane = this.waitingIn.get(key) ?? this.laneOf(key);
    const earlier = lane.waiting.urgent.get(key) ?? lane.waiting.routine.get(key);
    const chosen = earlier?.priority === "urgent" ? "urgent" : priority;
    if (chosen === "urgent") lane.waiting.routine.delete(key);
    lane.waiting[chosen].set(key, {
      priority: chosen,
      askedAt: clock.now(),
      queuedAt: earlier?.queuedAt ?? clock.monotonic(),
    });
    this.waitingIn.set(key, lane);
    // Later, so that a whole list is queued, and sorted by priority, before any of it starts.
    void Promise.resolve().then(() => this.dispatch(lane));
  }

  private laneOf(key: string): Lane {
    const { name, workers } = this.options.laneOf(key);
    return ensure(this.lanes, name, () => ({
      workers,
      waiting: { urgent: new Map(), routine: new Map() },
      running: { urgent: 0, routine: 0 },
      urgentInARow: 0,
    }));
  }

  private dispatch(lane: Lane): void {
    for (let priority = choose(lane); priority && !this.stopped; priority = choose(lane)) {
      const [next] = lane.waiting[priority];
      if (next) this.start(lane, ...next);
    }
  }

  private start(lane: Lane, key: string, { priority, askedAt, queuedAt }: Request): void {
    lane.waiting[priority].delete(key);
    this.waitingIn.delete(key);
    lane.running[priority]++;
    lane.urgentInARow = priority === "urgent" ? lane.urgentInARow + 1 : 0;
    this.options.onWait?.(priority, this.options.clock.monotonic() - queuedAt);
    const finished = Promise.resolve()
      .then(() => this.options.work(key, askedAt, priority))
      .finally(() => this.finish(lane, key, priority));
    this.running.set(key, { finished });
  }

  private finish(lane: Lane, key: string, priority: Priority): void {
    const again = this.running.get(key)?.again;
    this.running.delete(key);
    lane.running[priority]--;
    if (again) this.add(key, again);
    this.dispatch(lane);
  }
}

function choose({ workers, waiting, running, urgentInARow }: Lane): Priority | undefined {
  if (running.urgent + running.routine >= workers) return undefined;
  const routineMayStart = waiting.routine.size > 0 && running.routine < Math.ceil(workers / 2);
  if (routineMayStart && (waiting.urgent.size === 0 || urgentInARow >= ROUTINE_SHARE - 1)) return "routine";
  return waiting.urgent.size > 0 ? "urgent" : undefined;
}
