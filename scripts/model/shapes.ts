import ts from "typescript";
import type { Shape } from "../../src/clouds/aws/shape.ts";
import { describe } from "./descriptions.ts";

/** Longer enumerations, such as EC2's instance types, would only swell the model. */
const MAX_ENUM = 12;

function enumOf(type: ts.Type): string[] | undefined {
  const members = type.isUnion() ? type.types : [type];
  const values = members.flatMap((each) => (each.isStringLiteral() ? each.value : []));
  return values.length === members.length && values.length <= MAX_ENUM ? values.sort() : undefined;
}

/** Turns TypeScript types into shapes, with the first sentence of each member's comment. */
export class ShapeReader {
  /** The types that are being read, to notice one that contains itself. */
  private readonly open = new Set<ts.Type>();

  constructor(private readonly checker: ts.TypeChecker) {}

  membersOf(type: ts.Type): Record<string, Shape> {
    const { checker, open } = this;
    open.add(type);
    const known = type.getProperties().filter(({ name }) => !name.startsWith("$"));
    const members = known.map((member): [string, Shape] => {
      const description = describe(member.name, ts.displayPartsToString(member.getDocumentationComment(checker)));
      const required = member.flags & ts.SymbolFlags.Optional ? undefined : true;
      return [member.name, { ...this.shapeOf(checker.getTypeOfSymbol(member)), description, required }];
    });
    open.delete(type);
    return Object.fromEntries(members);
  }

  private shapeOf(optional: ts.Type): Shape {
    const type = this.checker.getNonNullableType(optional);
    const all = (flags: ts.TypeFlags): boolean =>
      (type.isUnion() ? type.types : [type]).every((each) => each.flags & flags);
    if (all(ts.TypeFlags.StringLike)) return { type: "string", enum: enumOf(type) };
    if (all(ts.TypeFlags.BooleanLike)) return { type: "boolean" };
    if (all(ts.TypeFlags.NumberLike)) return { type: "integer" };
    if (type.symbol?.name === "Date") return { type: "timestamp" };
    if (type.symbol?.name === "Uint8Array") return { type: "bytes" };
    const element = this.checker.isArrayType(type) ? type.getNumberIndexType() : undefined;
    if (element) return { type: "list", items: this.shapeOf(element) };
    const entry = type.getStringIndexType();
    if (entry) return { type: "map", items: this.shapeOf(entry) };
    if (this.open.has(type)) return { type: "object", recursive: true };
    // The SDK gives each union a member for the alternatives that it does not know yet.
    return { type: "object", members: this.membersOf(type), union: type.getProperty("$unknown") ? true : undefined };
  }
}
