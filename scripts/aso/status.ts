/* Reduces ASO's status types to where they depart from ARM's JSON. */

import type { StatusShape } from "../../src/clouds/azure/status.ts";
import { filterEntries, mapValues } from "../../src/util/json.ts";
import { type DescribedField, type DescribedShape, fieldOf, type Shapes, shapeOf } from "./described.ts";

/** A resource has these beside `properties`, so a member of that name within it is moved explicitly. */
const ENVELOPE = ["etag", "id", "identity", "kind", "location", "name", "properties", "sku", "tags", "type", "zones"];

function isPlain(shape: StatusShape): boolean {
  return Object.values(shape).every((fact) => fact === undefined);
}

export function statusShapeOf(shapes: Shapes, { fields, union }: DescribedShape): StatusShape {
  const flattened = new Set<string>();
  const all = mapValues(mapValues(fields, fieldOf), (field, name): StatusShape => {
    const inner = innerShapeOf(shapes, field);
    if (union && field.case) return { ...inner, variant: { key: union, value: field.case } };
    if (!field.wire?.endsWith(`.${name}`) || ENVELOPE.includes(name)) return { wire: field.wire, ...inner };
    flattened.add(field.wire.slice(0, -`.${name}`.length));
    return inner;
  });
  return shapeWith([...flattened], all);
}

function innerShapeOf(shapes: Shapes, { type, items }: DescribedField): StatusShape {
  const shape = shapeOf(shapes, type);
  if (shape) return statusShapeOf(shapes, shape);
  const item = items ? innerShapeOf(shapes, fieldOf(items)) : {};
  return isPlain(item) ? {} : { items: item };
}

/** The deepest path is flattened first, so that it does not move up as a member of the next. */
function shapeWith(flattened: string[], all: Record<string, StatusShape>): StatusShape {
  const members = filterEntries(all, (_name, member) => !isPlain(member));
  return {
    flattens: flattened.length > 0 ? [...new Set(flattened)].sort().reverse() : undefined,
    members: Object.keys(members).length > 0 ? members : undefined,
  };
}

/** Where the two disagree on a member's place, the later one wins. */
export function joinStatusShapes(earlier: StatusShape, later: StatusShape): StatusShape {
  const members = mapValues({ ...earlier.members, ...later.members }, (member, name) =>
    joinStatusShapes(earlier.members?.[name] ?? {}, member),
  );
  const items = later.items ?? earlier.items;
  return {
    wire: later.wire ?? earlier.wire,
    variant: later.variant ?? earlier.variant,
    ...shapeWith([...(earlier.flattens ?? []), ...(later.flattens ?? [])], members),
    items: items && joinStatusShapes(earlier.items ?? {}, items),
  };
}
