import type { Pass } from "./pass.ts";
import { linksOf } from "./references.ts";

/**
 * Tells the objects whose resources this one cannot do without whether it is kept. The mark is on them because
 * it must outlive this object.
 */
export async function markKept({ kind, subject, ports }: Pass, kept: boolean): Promise<void> {
  const links = kept ? linksOf(kind.fields, subject.spec, subject.namespace, subject.settings.crossNamespace) : [];
  const vital = links.filter(({ vital }) => vital).map(({ target }) => target);
  await ports.store.markKept([...vital, ...(kept ? ports.cluster.containers() : [])]);
}
