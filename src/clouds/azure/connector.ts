import type { Connection } from "../../engine/ports.ts";
import type { Clock } from "../../util/clock.ts";
import { canonical } from "../../util/json.ts";
import { ensure, memoize } from "../../util/memo.ts";
import { digest } from "../../util/text.ts";
import type { ArmApi, Reply, Request, Send } from "./api.ts";
import { ArmClient } from "./client.ts";
import type { DataPlane } from "./data-plane/api.ts";
import { type Audiences, type DataPlaneSettings, dataPlaneOf } from "./data-plane/connect.ts";
import type { AzureFacts } from "./definition.ts";
import type { Identity } from "./identity.ts";
import { patiently, Throttle } from "./throttle.ts";
import type { Transport } from "./transport.ts";

export interface ConnectorOptions {
  clock: Clock;
  userAgent: string;
  /** The most calls per second, for each principal and subscription. */
  rateLimit: number;
  apiVersionOf?: ArmApi["apiVersionOf"];
  dataPlane?: DataPlaneSettings;
  /** For a command, which has no later reconcile: a throttled call waits as Azure asks, and is made again. */
  waitsOutThrottles?: boolean;
  /** Wraps every request, after its wait at the rate limiter. */
  around?(request: Request, send: () => Promise<Reply>): Promise<Reply>;
}

/** The transports, and so the cached tokens, of one credential. */
interface Session {
  fingerprint: string;
  /** By default, the audience is ARM. */
  transport(audience?: string): Promise<Transport>;
}

export function connectionOf(api: ArmApi & DataPlane, { inTenant }: Pick<AzureFacts, "inTenant">): Connection {
  const account = inTenant ? api.tenant : api.subscription;
  return { api, scope: { account: account.toLowerCase() }, principal: api.principal };
}

export class AzureConnector {
  private readonly sessions = new Map<string, Session>();
  private readonly throttles = new Map<string, Throttle>();

  constructor(private readonly options: ConnectorOptions) {}

  /**
   * `source` names where the identity came from, such as a Secret, so that a rotated credential replaces the old one's
   * session.
   */
  connect(source: string, identity: Identity, urgent: boolean): ArmApi & DataPlane {
    const {
      apiVersionOf,
      clock,
      waitsOutThrottles,
      dataPlane = {},
      around = (_request, send) => send(),
    } = this.options;
    const { transport } = this.sessionOf(source, identity);
    const throttled: Send = async (request) => {
      // Sign in first, so that a Secret with a principal's id and a wrong password uses up none of that principal's
      // rate limit.
      const send = await (await transport()).signIn();
      return this.throttleOf(identity).run(request, urgent, () => around(request, () => send(request)));
    };
    const audiences: Audiences = {
      token: async (audience) => (await transport(audience)).token(),
      async send(audience, request) {
        const send = await (await transport(audience)).signIn();
        return around(request, () => send(request));
      },
    };
    const client = new ArmClient(identity, waitsOutThrottles ? patiently(clock, throttled) : throttled, apiVersionOf);
    return Object.assign(client, dataPlaneOf(identity, dataPlane, audiences));
  }

  forget(source: string): void {
    this.sessions.delete(source);
  }

  private sessionOf(source: string, identity: Identity): Session {
    const { clock, userAgent } = this.options;
    const fingerprint = digest(canonical(identity));
    const known = this.sessions.get(source);
    if (known?.fingerprint === fingerprint) return known;
    const transports = new Map<string | undefined, Promise<Transport>>();
    const transport: Session["transport"] = (audience) =>
      memoize(transports, audience, async () => {
        const { Transport } = await import("./transport.ts");
        return new Transport(audience ? forAudience(identity, audience) : identity, clock, userAgent);
      });
    this.sessions.set(source, { fingerprint, transport });
    return { fingerprint, transport };
  }

  /** Azure limits each principal, so all Secrets that name one principal share a throttle. */
  private throttleOf({ environment, tenant, client, subscription }: Identity): Throttle {
    const key = [environment.authority, environment.endpoint, tenant, client, subscription].join(" ").toLowerCase();
    return ensure(this.throttles, key, () => new Throttle(this.options.clock, this.options.rateLimit));
  }
}

/** Only ARM takes the tokens of additional tenants. */
function forAudience(identity: Identity, audience: string): Identity {
  return { ...identity, additionalTenants: [], environment: { ...identity.environment, audience } };
}
