import type { Json } from "../../../src/util/json.ts";
import type { Write } from "../behaviour.ts";
import { Refusal } from "../http.ts";

/** Throws unless each id that is given names a resource. */
export function checkReferences({ store, place }: Write, ...ids: (Json | undefined)[]): void {
  const missing = ids.find((id) => id !== undefined && store.get(String(id)) === undefined);
  if (missing === undefined) return;
  throw new Refusal(
    400,
    "InvalidResourceReference",
    `Resource ${missing} referenced by resource ${place.id} was not found.`,
  );
}
