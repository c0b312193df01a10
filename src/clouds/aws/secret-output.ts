import type { StringMap } from "../../util/json.ts";
import type { Aws } from "./kind.ts";

export interface SecretKey {
  /** The key within the Secret. */
  Key: string;
  /** The name of the Secret, which must exist. */
  Name?: string;
  /** The namespace of the Secret. By default it is the object's. */
  Namespace?: string;
}

/** The rules of a field of the type `SecretKey` that names where to write. ACK's CRD has it as if it were an input. */
export const SECRET_OUTPUT = { writeOnly: "request-only", immutable: false, secret: false } as const;

/** What a synced object writes to a Secret. The values reach nothing else. */
export interface SecretOutput<Client = unknown, Id = StringMap> {
  /** The manifest's name of the field that names the Secret and a key. */
  field: string;
  /** The keys that are written besides that one. */
  otherKeys?: string[];
  /**
   * The texts for the field's key and then for `otherKeys`. `held` has what the Secret holds now, in the same order.
   * It is called at every resync, so it returns `held` if that is still right and new texts would take a write.
   */
  read(aws: Aws<Client>, id: Id, held: string[]): Promise<string[]>;
}
