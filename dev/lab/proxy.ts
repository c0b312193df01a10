import { once } from "node:events";
import {
  Agent,
  createServer,
  type IncomingMessage,
  type Server,
  type ServerResponse,
  request as send,
} from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, describeCall } from "./call.ts";
import { type ErrorFault, errorReply, type Reply } from "./error-reply.ts";
import { type Fault, Faults, type Injection, type Match } from "./faults.ts";

export type { Call, Fault, Injection, Match };

export interface FaultProxy {
  url: string;
  /** Every call, in order of arrival, whether or not a fault hit it. */
  calls: Call[];
  inject(match: Match, fault: Fault): Injection;
}

export interface RunningProxy extends FaultProxy {
  stop(): Promise<void>;
}

interface Relay {
  target: string;
  agent: Agent;
  calls: Call[];
  faults: Faults;
  standIns: StandIn[];
}

/** Answers the calls that the emulator lacks, and returns nothing for the others. */
export type StandIn = (call: Call, request: IncomingMessage, body: Buffer) => Promise<Reply | undefined>;

/** Starts an HTTP proxy that records the calls to the emulator at `target`, and breaks those that it is told to. */
export async function startProxy(target: string, standIns: StandIn[] = []): Promise<RunningProxy> {
  const relay: Relay = { target, agent: new Agent({ keepAlive: true }), calls: [], faults: new Faults(), standIns };
  const server: Server = createServer((request: IncomingMessage, response: ServerResponse): void => {
    serve(relay, request, response).catch((): ServerResponse => response.destroy());
  });
  // Closing an idle connection can race with its reuse, which would be a fault that nobody injected.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls: relay.calls,
    inject: (match: Match, fault: Fault): Injection => relay.faults.inject(match, fault),
    async stop(): Promise<void> {
      server.close().closeAllConnections();
      relay.agent.destroy();
      await once(server, "close");
    },
  };
}

async function serve(relay: Relay, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const body: Buffer = await buffer(request);
  const call: Call = await describeCall(request, body.toString());
  relay.calls.push(call);
  const fault: Fault | undefined = relay.faults.take(call);
  if (fault === "drop-request") return void response.destroy();
  if (typeof fault === "object" && "delay" in fault) await sleep(fault.delay, undefined, { ref: false });
  const reply: Reply = isError(fault)
    ? errorReply(fault, call, request.headers)
    : await answer(relay, call, request, body);
  call.status = reply.status;
  if (fault === "drop-reply") return void response.destroy();
  if (typeof fault === "object" && "holdReply" in fault) await Promise.allSettled([fault.holdReply]);
  response.writeHead(reply.status, reply.headers).end(reply.body);
}

async function answer(relay: Relay, call: Call, request: IncomingMessage, body: Buffer): Promise<Reply> {
  for (const standIn of relay.standIns) {
    const reply: Reply | undefined = await standIn(call, request, body);
    call.byStandIn = reply !== undefined;
    if (reply) return reply;
  }
  return forward(relay, request, body);
}

function isError(fault: Fault | undefined): fault is ErrorFault {
  return typeof fault === "object" ? "code" in fault : fault === "throttle" || fault === "deny" || fault === "fail";
}

/** Keeps the Host header: moto builds queue URLs from it, and the SQS client would follow them around the proxy. */
async function forward({ target, agent }: Relay, request: IncomingMessage, body: Buffer): Promise<Reply> {
  const answer: IncomingMessage = await new Promise(
    (resolve: (answer: IncomingMessage) => void, reject: (error: Error) => void): void => {
      send(target, { agent, method: request.method, path: request.url, headers: request.headers }, resolve)
        .on("error", reject)
        .end(body);
    },
  );
  return { status: answer.statusCode ?? 502, headers: answer.headers, body: await buffer(answer) };
}
