import { CloudError } from "../../engine/errors.ts";
import type { Clock } from "../../support/clock.ts";
import { canonical } from "../../support/json.ts";
import { once } from "../../support/memo.ts";
import { digest } from "../../support/text.ts";
import { Limiter } from "../limiter.ts";
import type { ArmApi, Reply, Request, Send } from "./api.ts";
import { ArmClient } from "./client.ts";
import { isThrottled, retryAfterOf } from "./errors.ts";
import type { Identity } from "./identity.ts";

export interface ConnectorOptions {
  clock: Clock;
  userAgent: string;
  /** Calls a second, for each credential. */
  rateLimit: number;
  /** Stands around every request, after its wait. */
  around?(request: Request, send: () => Promise<Reply>): Promise<Reply>;
}

/** One credential's tokens and limits. */
interface Session {
  fingerprint: string;
  transport(): Promise<Send>;
  limiter: Limiter;
  /** By method, the monotonic time until which Azure has asked not to be called. */
  holds: Map<string, number>;
}

export class AzureConnector {
  private readonly sessions = new Map<string, Session>();

  constructor(private readonly options: ConnectorOptions) {}

  /** `source` names where the identity came from, so that a rotated one replaces its forerunner. */
  connect(source: string, identity: Identity, urgent: boolean): ArmApi {
    const session = this.sessionOf(source, identity);
    return new ArmClient(identity.subscription, identity.environment.endpoint, (request) =>
      this.send(session, request, urgent),
    );
  }

  forget(source: string): void {
    this.sessions.delete(source);
  }

  private sessionOf(source: string, identity: Identity): Session {
    const { clock, userAgent, rateLimit } = this.options;
    const fingerprint = digest(canonical(identity));
    const known = this.sessions.get(source);
    if (known?.fingerprint === fingerprint) return known;
    const transport = once(async () => (await import("./transport.ts")).openTransport(identity, userAgent));
    const session = { fingerprint, transport, limiter: new Limiter(clock, rateLimit), holds: new Map() };
    this.sessions.set(source, session);
    return session;
  }

  /** Asking sooner than Azure says is refused again, and counts against the limit. */
  private async send({ transport, limiter, holds }: Session, request: Request, urgent: boolean): Promise<Reply> {
    const { clock, around = (_request, send) => send() } = this.options;
    const [send] = await Promise.all([transport(), limiter.take(urgent)]);
    const retryAfter = (holds.get(request.method) ?? 0) - clock.monotonic();
    if (retryAfter > 0) {
      const message = "Azure is throttling this credential";
      throw new CloudError({ code: "TooManyRequests", message, refused: true, status: 429, retryAfter });
    }
    const reply = await around(request, () => send(request));
    if (isThrottled(reply)) {
      limiter.throttled();
      holds.set(request.method, clock.monotonic() + (retryAfterOf(reply) ?? 0));
    }
    return reply;
  }
}
