import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, vi } from "vitest";
import { systemClock } from "../../src/util/clock.ts";
import type { Api } from "./api.ts";

/** Resources that are slow on purpose are polled with growing delays, on a machine that may be busy. */
export const WAIT_TIMEOUT = Number(process.env.WAIT_TIMEOUT ?? 90_000);
const INTERVAL = 50;
const CLAIM = "moorline.dev/claim";

/** Ends the API server's tracking of who set each field, which is much of a write's cost. The operator then goes by `spec.originalVersion`. */
const UNTRACKED = [{}];

/** Retries until the check no longer throws. */
export function eventually<Value>(check: () => Value | Promise<Value>, timeout = WAIT_TIMEOUT): Promise<Value> {
  return vi.waitFor(check, { timeout, interval: INTERVAL });
}

export function conditionOf(object, type: string) {
  return object?.status?.conditions?.find((condition) => condition.type === type);
}

export function messageOf(object, type = "Ready") {
  return conditionOf(object, type)?.message;
}

/** Each condition as `Type=Status`, in order. */
export function conditionsOf(object) {
  return object.status.conditions.map(({ type, status }) => `${type}=${status}`);
}

/** One object on the API server. */
export class Handle {
  constructor(
    private readonly api: Api,
    readonly path: string,
    readonly namespace: string,
    readonly name: string,
  ) {}

  /** `undefined` if it does not exist. */
  get() {
    return this.api("GET", this.path);
  }

  /** A merge patch: `null` removes. */
  patch(patch: object) {
    return this.api("PATCH", this.path, patch, "application/merge-patch+json");
  }

  edit(spec: object) {
    return this.patch({ spec });
  }

  annotate(annotations: Record<string, string | null>) {
    return this.patch({ metadata: { annotations } });
  }

  patchStatus(status: object) {
    return this.api("PATCH", `${this.path}/status`, { status }, "application/merge-patch+json");
  }

  /** Resolves to the object once the check accepts it. A timeout shows its status. */
  until(check: (object) => unknown, timeout = WAIT_TIMEOUT) {
    return this.waitFor((object) => {
      if (!object || !check(object))
        throw new Error(`${this.path} never met ${check}: ${JSON.stringify(object?.status, null, 1)}`);
    }, timeout);
  }

  /** Resolves to the first state for which the assertion does not throw. Polling would keep the API server busy. */
  private async waitFor(assertion: (object) => void, timeout: number) {
    const deadline = systemClock.monotonic() + timeout;
    let failure: unknown;
    while (systemClock.monotonic() < deadline) {
      try {
        for await (const object of this.api.follow(this.path, deadline)) {
          try {
            assertion(object);
            return object;
          } catch (error) {
            failure = error;
          }
        }
      } catch (error) {
        // The API server may be restarting.
        failure = error;
      }
      await sleep(INTERVAL);
    }
    throw failure;
  }

  /** Waits for a condition of the present generation. */
  has(type: string, status = "True", timeout = WAIT_TIMEOUT) {
    return this.until((object) => {
      const condition = conditionOf(object, type);
      return condition?.status === status && condition.observedGeneration === object.metadata.generation;
    }, timeout);
  }

  ready(timeout = WAIT_TIMEOUT) {
    return this.has("Ready", "True", timeout);
  }

  /** Waits for the reason of `Ready`. */
  because(reason: string, timeout = WAIT_TIMEOUT) {
    return this.until((object) => conditionOf(object, "Ready")?.reason === reason, timeout);
  }

  /** Forces a reconcile, and resolves to the object as that reconcile left it. */
  async resync() {
    const mark = randomUUID();
    await this.patch({ metadata: { annotations: { "moorline.dev/reconcile-at": mark }, managedFields: UNTRACKED } });
    return this.until((object) => object.status?.moorline?.reconcileAt === mark);
  }

  /** Dates the claim an hour back, so that "not found" is no longer taken for a read that lags the create. */
  ageClaim() {
    const at = new Date(Date.now() - 3_600_000).toISOString();
    // The later record wins, so a reconcile that comes between the two writes undoes the first.
    return eventually(async () => {
      const { metadata } = await this.patchStatus({ moorline: { claim: { at } } });
      const claim = JSON.stringify({ ...JSON.parse(metadata.annotations[CLAIM]), at });
      await this.patch({ metadata: { resourceVersion: metadata.resourceVersion, annotations: { [CLAIM]: claim } } });
      expect((await this.resync()).status.moorline.claim.at).toBe(at);
    });
  }

  /** Asks for deletion, and does not wait. */
  delete() {
    return this.api("DELETE", this.path);
  }

  gone(timeout = WAIT_TIMEOUT) {
    return this.waitFor((object) => {
      if (object) throw new Error(`${this.path} is still there: ${JSON.stringify(object.status?.conditions, null, 1)}`);
    }, timeout);
  }

  async remove(timeout = WAIT_TIMEOUT) {
    await this.delete();
    await this.gone(timeout);
  }

  /** From the API server's cache. Events come behind the work, so wait for those that are expected. */
  async events() {
    const query = `resourceVersion=0&fieldSelector=involvedObject.name=${this.name}`;
    const { items } = await this.api("GET", `/api/v1/namespaces/${this.namespace}/events?${query}`);
    return items.map(({ type, reason, message }) => ({ type, reason, message }));
  }

  /** Waits for an Event, which may come after the status that goes with it. */
  event(reason: string) {
    return eventually(async () => {
      const events = await this.events();
      const event = events.find((candidate) => candidate.reason === reason);
      if (!event) throw new Error(`${this.path} has no Event ${reason}: ${JSON.stringify(events)}`);
      return event;
    });
  }
}
