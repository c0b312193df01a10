import { Interrupted } from "../engine/errors.ts";
import { hasStatus } from "../kube/client.ts";
import { isNamespaceName, type KubeObject, nameOf, type ObjectName, objectKey } from "../support/object.ts";
import type { Binding, Bound } from "./provider.ts";
import type { Workplace } from "./workplace.ts";

/** One mark is enough to block a deletion, and an annotation must stay small. Those left out are added as others go. */
export const MOST_MARKS = 64;

/** The entry ends with the UID: a later object of its name may have another resource, and must not take the entry away. */
function entryOf({ binding, object }: Bound): string {
  return `${objectKey(nameOf(binding.kind, object))}/${object.metadata.uid}`;
}

/** Lists a dependant on these targets, as one whose kept resource needs theirs. */
export async function addMarks(workplace: Workplace, dependant: Bound, targets: ObjectName[]): Promise<void> {
  for (const target of targets) await setMark(workplace, target, entryOf(dependant), true);
}

/** The same, and takes it off all others. */
export async function markKept(workplace: Workplace, dependant: Bound, targets: ObjectName[]): Promise<void> {
  await addMarks(workplace, dependant, targets);
  const [entry, wanted] = [entryOf(dependant), targets.map(objectKey)];
  const stale = workplace.collections
    .startedOf(dependant.binding.provider)
    .flatMap((collection) => collection.keeping(entry).map((object) => nameOf(collection.binding.kind, object)))
    .filter((name) => !wanted.includes(objectKey(name)));
  for (const target of stale) await setMark(workplace, target, entry, false);
}

async function setMark(workplace: Workplace, target: ObjectName, entry: string, marked: boolean): Promise<void> {
  const { client, collections } = workplace;
  const binding = collections.bindingOf(target);
  const object = binding && (await findTarget(workplace, binding, target));
  if (binding === undefined || object === undefined) return;
  const { kind, provider } = binding;
  const keeps = provider.dialect.keepsOf(object);
  if (keeps.includes(entry) === marked || (marked && keeps.length >= MOST_MARKS)) return;
  const annotations = provider.dialect.keepsAnnotations(
    marked ? [...keeps, entry] : keeps.filter((other) => other !== entry),
  );
  workplace.assertLeading();
  try {
    collections.refresh(kind, await client.patch(kind, object, { metadata: { annotations } }));
  } catch (error) {
    if (!hasStatus(error, 409, 404)) throw error;
    const latest = await client.get({ type: kind, ...target });
    if (latest === undefined) return;
    collections.refresh(kind, latest);
    throw new Interrupted(`${objectKey(target)} has changed`);
  }
}

/** A target that we may not read never supplied a value. One that the cache lacks may just be new. */
async function findTarget(
  { client, collections }: Workplace,
  binding: Binding,
  target: ObjectName,
): Promise<KubeObject | undefined> {
  if (!isNamespaceName(target.namespace)) return undefined;
  const collection = collections.covering(binding, target.namespace);
  try {
    await collection.watcher.ready();
    return collection.get(target) ?? (await client.get({ type: binding.kind, ...target }));
  } catch (error) {
    if (hasStatus(error, 403)) return undefined;
    throw error;
  }
}
