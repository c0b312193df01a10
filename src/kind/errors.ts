export interface CloudErrorFacts {
  code: string;
  message: string;
  /** The call surely had no effect: the cloud turned it down, or it was never sent. */
  refused: boolean;
  /** The HTTP status, where a cloud's codes do not say enough. */
  status?: number;
  /** The cloud asks not to be called again for this many milliseconds. */
  retryAfter?: number;
  /** Such as `kms:EnableKeyRotation`. */
  action?: string;
  /** The credentials may not do this. */
  denied?: boolean;
  /** A create failed because the resource existed, so that resource is not the object's. */
  metExisting?: boolean;
  /** What the user can do, where the cloud's message does not say. */
  remedy?: string;
}

/** A failed cloud call. Its message reads `Code: message`. */
export class CloudError extends Error {
  constructor(readonly facts: CloudErrorFacts) {
    super(`${facts.code}: ${facts.message}`);
  }
}

/** A long-running operation failed, as opposed to a poll of it. It is `refused` unless its outcome is unknown. */
export class OperationFailed extends CloudError {}

/** Only the user can fix this. The message names the cause and the remedy. */
export class Terminal extends Error {
  constructor(
    message: string,
    readonly reason: string = "InvalidInput",
  ) {
    super(message);
  }
}

/** Something that the call needs, such as a credential, is not available yet. The object is retried. */
export class Unavailable extends Error {
  constructor(
    message: string,
    readonly reason: string,
  ) {
    super(message);
  }
}

/** Something that the reconcile relied on has changed. It ends without writing status, and is requeued. */
export class Interrupted extends Error {}

/** Thrown by a plugin's call that the API has turned down, and that will fail until the user changes the spec. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

// A plugin may have its own copy of these classes, so `instanceof` tests for a global symbol in place of the prototype.
for (const [name, type] of Object.entries({ CloudError, OperationFailed, Terminal, Unavailable, Interrupted })) {
  const brand = Symbol.for(`moorline.${name}`);
  Object.defineProperty(type.prototype, brand, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, { value: (value: unknown): boolean => brand in Object(value) });
}
