/* A stand-in for the Cloud Control API, written from its reference. It serves the types that it is given. */

import { randomUUID } from "node:crypto";
import type { ProgressEvent } from "@aws-sdk/client-cloudcontrol";
import { MINUTE, systemClock } from "../../src/util/clock.ts";
import { getPath, type JsonObject } from "../../src/util/json.ts";
import { patched, Refusal, ResourceType } from "./resource-type.ts";

export type Input = Record<string, string | undefined>;

interface Request {
  event: ProgressEvent;
  input: Input;
  at: number;
  /** Does the handler's work, and returns the resource's identifier. */
  work(): string;
}

const TOKEN_LIFETIME = 36 * 60 * MINUTE;
const PAGE = 2;

export class CloudControl {
  /** While this is set, no request ends. Otherwise each ends when it is first polled. */
  paused = false;
  private readonly types = new Map<string, ResourceType>();
  private readonly requests: Request[] = [];

  register(schema: JsonObject): ResourceType {
    const type = new ResourceType(schema);
    this.types.set(String(schema.typeName), type);
    return type;
  }

  typeOf(name = ""): ResourceType {
    const type = this.types.get(name);
    if (type === undefined) throw new Refusal("TypeNotFound", `The type '${name}' cannot be found.`);
    return type;
  }

  get({ TypeName, Identifier = "" }: Input): object {
    const Properties = JSON.stringify(this.typeOf(TypeName).shown(Identifier));
    return { TypeName, ResourceDescription: { Identifier, Properties } };
  }

  list({ TypeName, NextToken = "0" }: Input): object {
    const { schema, resources } = this.typeOf(TypeName);
    if (getPath(schema, "handlers.list") === undefined)
      throw new Refusal("UnsupportedAction", `${TypeName} cannot be listed`);
    const end = Number(NextToken) + PAGE;
    const ResourceDescriptions = [...resources.keys()].slice(end - PAGE, end).map((Identifier) => ({ Identifier }));
    return { TypeName, ResourceDescriptions, NextToken: end < resources.size ? String(end) : undefined };
  }

  create(input: Input): ProgressEvent {
    const type = this.typeOf(input.TypeName);
    const desired: JsonObject = JSON.parse(input.DesiredState ?? "");
    type.validate(desired);
    return this.accept("CREATE", input, type.identifierOf(desired), () => {
      const model = type.handler(type.complete(desired));
      const identifier = type.identifierOf(model) ?? "";
      if (type.resources.has(identifier))
        throw new Refusal("AlreadyExists", `Resource '${identifier}' already exists.`);
      type.resources.set(identifier, model);
      return identifier;
    });
  }

  /** The patch applies to what a read shows, so the handler loses each write-only property that it does not add. */
  update(input: Input): ProgressEvent {
    const { TypeName, Identifier = "", PatchDocument = "" } = input;
    const type = this.typeOf(TypeName);
    const model = patched(type.shown(Identifier), PatchDocument);
    type.checkUpdatable(type.shown(Identifier), model);
    return this.accept("UPDATE", input, Identifier, () => {
      type.resources.set(Identifier, type.handler(model));
      return Identifier;
    });
  }

  delete(input: Input): ProgressEvent {
    const { TypeName, Identifier = "" } = input;
    const { resources } = this.typeOf(TypeName);
    return this.accept("DELETE", input, Identifier, () => {
      if (!resources.delete(Identifier)) throw new Refusal("NotFound", `Resource '${Identifier}' was not found.`);
      return Identifier;
    });
  }

  progressOf({ RequestToken }: Input): ProgressEvent {
    const request = this.requests.find(({ event }) => event.RequestToken === RequestToken);
    if (request === undefined) throw new Refusal("RequestTokenNotFound", `Request ${RequestToken} was not found.`);
    if (!this.paused) finish(request);
    return request.event;
  }

  /** Ends the requests that nobody has polled. */
  finishAll(): void {
    this.requests.forEach(finish);
  }

  private accept(
    Operation: ProgressEvent["Operation"],
    input: Input,
    Identifier: string | undefined,
    work: () => string,
  ): ProgressEvent {
    const { TypeName, ClientToken } = input;
    const at = systemClock.now();
    const earlier = this.requests.find(
      (other) => other.input.ClientToken === ClientToken && at - other.at < TOKEN_LIFETIME,
    );
    if (earlier && JSON.stringify(earlier.input) !== JSON.stringify(input))
      throw new Refusal("ClientTokenConflict", "The client token has been used for another request.");
    if (earlier) return earlier.event;
    const isBusy = ({ event }: Request): boolean =>
      event.OperationStatus === "IN_PROGRESS" && event.TypeName === TypeName && event.Identifier === Identifier;
    if (Identifier && this.requests.some(isBusy))
      throw new Refusal("ConcurrentOperation", `Another operation is in progress on '${Identifier}'.`);
    const event: ProgressEvent = {
      TypeName,
      Identifier,
      Operation,
      RequestToken: randomUUID(),
      OperationStatus: "IN_PROGRESS",
    };
    this.requests.push({ event, input, at, work });
    return event;
  }
}

function finish({ event, work }: Request): void {
  if (event.OperationStatus !== "IN_PROGRESS") return;
  try {
    Object.assign(event, { Identifier: work(), OperationStatus: "SUCCESS" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(event, { OperationStatus: "FAILED", ErrorCode: error.code, StatusMessage: error.message });
  }
}
