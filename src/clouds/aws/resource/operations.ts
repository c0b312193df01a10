/* Types that name an SDK client's operations and their members, so that a wrong name in a kind's data does not compile. */
import type { SdkObject } from "../mapping.ts";

/** A client of which nothing is known. The code that interprets a kind's data works with this. */
export type AnyClient = Record<string, ((input: SdkObject) => Promise<SdkObject>) | undefined>;

type NoOperation =
  "config" | "destroy" | "initConfig" | "middlewareStack" | "send" | `${"paginate" | "waitUntil"}${string}`;

/** Such as `createQueue`. */
export type OperationName<Client> = Exclude<keyof Client & string, NoOperation>;

/** The SDK overloads each method, and only the last overload, which takes a callback, can be inferred from. */
type Signature<Method> = Method extends (
  input: infer Input,
  options: never,
  callback: (error: never, output?: infer Output) => void,
) => void
  ? { input: Input; output: Output }
  : never;

export type InputOf<Client, Name extends keyof Client> = Signature<Client[Name]>["input"];
export type OutputOf<Client, Name extends keyof Client> = Signature<Client[Name]>["output"];

type CallOf<Client, Name extends keyof Client> = {
  op: Name;
  /** The member of the reply that holds the resource or the list. A dot steps into a member. */
  at?: keyof OutputOf<Client, Name> | `${keyof OutputOf<Client, Name> & string}.${string}`;
  /** Members that every request has. */
  with?: Partial<InputOf<Client, Name>>;
  /** The member that takes the last member of the resource's id under another name, or in a list. */
  idAs?: keyof InputOf<Client, Name>;
};

export interface AnyCall {
  op: string;
  at?: string;
  with?: SdkObject;
  idAs?: string;
}

type ReadName = `${"describe" | "get" | "list"}${string}`;

type CallAmong<Client, Names extends keyof Client> = string extends keyof Client
  ? AnyCall
  : { [Name in Names]: CallOf<Client, Name> }[Names];

/** One SDK call. Its request has each member of the operation's input for which the id or the spec has a value. */
export type ReadCall<Client> = CallAmong<Client, OperationName<Client> & ReadName>;
export type WriteCall<Client> = CallAmong<Client, Exclude<OperationName<Client>, ReadName>>;
