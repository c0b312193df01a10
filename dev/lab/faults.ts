import type { Call } from "./call.ts";
import type { ErrorFault } from "./error-reply.ts";

export type Fault =
  /** Answers with an error; the emulator never sees the call. */
  | ErrorFault
  /** Forwards the call, then destroys the connection. */
  | "drop-reply"
  /** Destroys the connection; the emulator never sees the call. */
  | "drop-request"
  /** Waits this many milliseconds, then forwards the call even if its sender has gone. */
  | { delay: number }
  /** Forwards the call, and replies once the promise settles. */
  | { holdReply: Promise<unknown> };

/** A call matches when every given condition holds. */
export interface Match<Request = Call> {
  action?: string | RegExp;
  service?: string;
  /** A substring of the decoded body. */
  body?: string;
  when?: (call: Request) => boolean;
  /** How many calls to hit. Without it, every call until the fault is removed. */
  times?: number;
}

export interface Injection {
  hits: number;
  remove(): void;
}

type Matchable = Pick<Call, "action" | "service" | "body">;

/** The faults in force. A call gets the oldest one that matches it. */
export class Faults<Request extends Matchable = Call, Harm = Fault> {
  private readonly rules: Map<Injection, { match: Match<Request>; fault: Harm }> = new Map();

  inject(match: Match<Request>, fault: Harm): Injection {
    const injection: Injection = { hits: 0, remove: (): void => void this.rules.delete(injection) };
    this.rules.set(injection, { match, fault });
    return injection;
  }

  take(call: Request): Harm | undefined {
    for (const [injection, { match, fault }] of this.rules) {
      if (injection.hits < (match.times ?? Number.POSITIVE_INFINITY) && matches(match, call)) {
        injection.hits++;
        return fault;
      }
    }
    return undefined;
  }
}

function matches<Request extends Matchable>({ action, service, body, when }: Match<Request>, call: Request): boolean {
  return (
    (action instanceof RegExp ? call.action.search(action) >= 0 : action === undefined || action === call.action) &&
    (service === undefined || service === call.service) &&
    (body === undefined || call.body.includes(body)) &&
    (when === undefined || when(call))
  );
}
