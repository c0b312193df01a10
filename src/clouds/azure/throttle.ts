import { CloudError } from "../../kind/errors.ts";
import { type Clock, MINUTE, SECOND, sleep } from "../../util/clock.ts";
import { ensure } from "../../util/memo.ts";
import { Limiter, type Turn } from "../limiter.ts";
import type { Reply, Request, Send } from "./api.ts";
import { retryAfterOf, throttleScopeOf } from "./errors.ts";
import { typeAt } from "./id.ts";

/** ARM limits reads, writes and deletes separately. */
const BUCKETS = { GET: "reads", HEAD: "reads", PUT: "writes", PATCH: "writes", POST: "writes", DELETE: "deletes" };

const MAX_PATIENCE = 2 * MINUTE;

/** One of Azure's rate limits: the subscription's, or a resource provider's. */
class Limit {
  private readonly limiter: Limiter;
  /** By bucket, the monotonic time until which Azure has asked not to be called. */
  private readonly blockedUntil = new Map<string, number>();

  constructor(
    private readonly name: string,
    private readonly clock: Clock,
    rateLimit: number,
  ) {
    this.limiter = new Limiter(clock, rateLimit);
  }

  take(turn: Turn): Promise<void> {
    return this.limiter.take(turn);
  }

  block(bucket: string, delay: number): void {
    this.limiter.throttled();
    this.blockedUntil.set(bucket, Math.max(this.blockedUntil.get(bucket) ?? 0, this.clock.monotonic() + delay));
  }

  assertOpen(bucket: string): void {
    const retryAfter = (this.blockedUntil.get(bucket) ?? 0) - this.clock.monotonic();
    if (retryAfter <= 0) return;
    const message = `${this.name} is throttling this credential's ${bucket}`;
    throw new CloudError({ code: "TooManyRequests", message, refused: true, status: 429, retryAfter });
  }
}

/** Paces the calls of one principal in one subscription. */
export class Throttle {
  private readonly subscription: Limit;
  /** The providers that have throttled a call, by their name in lower case. */
  private readonly providers = new Map<string, Limit>();

  /** `rateLimit` is in calls per second. */
  constructor(
    private readonly clock: Clock,
    private readonly rateLimit: number,
  ) {
    this.subscription = new Limit("Azure", clock, rateLimit);
  }

  /**
   * Sends the request when the rate limits allow. During a `Retry-After` it fails at once, since Azure would reject the
   * request and still count it.
   */
  async run({ method, url }: Request, urgent: boolean, send: () => Promise<Reply>): Promise<Reply> {
    const [bucket, priority, provider] = [BUCKETS[method], urgent ? "urgent" : "routine", providerOf(url)] as const;
    this.assertOpen(provider, bucket);
    for (const limit of this.limitsOn(provider)) await limit.take(method === "PUT" ? "create" : priority);
    this.assertOpen(provider, bucket);
    const reply = await send();
    const scope = throttleScopeOf(reply);
    if (scope)
      (scope === "provider" ? this.limitOf(provider) : this.subscription).block(bucket, retryAfterOf(reply) ?? 0);
    return reply;
  }

  /** The provider's limit is first, so that a call which waits for it holds no turn that another provider could use. */
  private limitsOn(provider: string): Limit[] {
    const own = this.providers.get(provider.toLowerCase());
    return own ? [own, this.subscription] : [this.subscription];
  }

  private limitOf(provider: string): Limit {
    return ensure(this.providers, provider.toLowerCase(), () => new Limit(provider, this.clock, this.rateLimit));
  }

  private assertOpen(provider: string, bucket: string): void {
    for (const limit of this.limitsOn(provider)) limit.assertOpen(bucket);
  }
}

/** Repeats a call that is answered with a 429, or held by one, until `MAX_PATIENCE` has passed. */
export function patiently(clock: Clock, send: Send): Send {
  return async (request) => {
    const deadline = clock.monotonic() + MAX_PATIENCE;
    for (;;) {
      const outcome = await send(request).catch((error: unknown) =>
        error instanceof CloudError && error.facts.status === 429 ? error : Promise.reject(error),
      );
      const isHeld = outcome instanceof CloudError;
      if (!isHeld && outcome.status !== 429) return outcome;
      const delay = (isHeld ? outcome.facts.retryAfter : retryAfterOf(outcome)) ?? 5 * SECOND;
      if (clock.monotonic() + delay > deadline) return isHeld ? Promise.reject(outcome) : outcome;
      await sleep(clock, delay);
    }
  };
}

/** The resource provider that answers a URL. That of an extension resource is its own, and not its scope's. */
function providerOf(url: string): string {
  return typeAt(new URL(url).pathname)?.split("/")[0] ?? "Microsoft.Resources";
}
