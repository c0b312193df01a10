import ts from "typescript";
import type { ServiceModel } from "../../src/clouds/aws/shape.ts";

const READ = /^(Get|List|Describe|Head|BatchGet)/;
const FOLLOWED = [ts.isClassDeclaration, ts.isFunctionDeclaration, ts.isVariableDeclaration];

/**
 * Finds the SDK operations that kinds can call, for their IAM policy: those that their data names, and those that
 * the code which it refers to calls. An operation that only a kind's `list` reaches is needed by import alone.
 */
export class OperationFinder {
  private readonly needed = new Set<string>();
  private readonly listing = new Set<string>();
  private readonly visited = new Map<Set<string>, Set<ts.Node>>();

  /** `client` is the type of the service's client. */
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly client: ts.Type,
  ) {}

  add(kind: ts.Node): void {
    this.visit(kind, this.needed);
  }

  result(): ServiceModel["operations"] {
    const needed = [...this.needed].sort();
    return {
      reads: needed.filter((name) => READ.test(name)),
      lists: [...this.listing].filter((name) => !this.needed.has(name)).sort(),
      writes: needed.filter((name) => !READ.test(name)),
    };
  }

  private visit(node: ts.Node, outer: Set<string>): void {
    if (ts.isTypeNode(node)) return;
    const found = this.isKindsList(node) ? this.listing : outer;
    const name = ts.isStringLiteral(node) || ts.isIdentifier(node) ? node.text : "";
    const isNamed = ts.isStringLiteral(node) || ts.isPropertyAccessExpression(node.parent);
    if (isNamed && this.isOperation(name)) found.add(name.charAt(0).toUpperCase() + name.slice(1));
    else if (ts.isIdentifier(node)) this.follow(node, found);
    ts.forEachChild(node, (child) => this.visit(child, found));
  }

  /** Visits the class, function or constant that an identifier stands for, if a kind's file declares it. */
  private follow(identifier: ts.Identifier, found: Set<string>): void {
    const { checker } = this;
    const symbol = ts.isShorthandPropertyAssignment(identifier.parent)
      ? checker.getShorthandAssignmentValueSymbol(identifier.parent)
      : checker.getSymbolAtLocation(identifier);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    const declaration = target?.valueDeclaration;
    if (!declaration || !FOLLOWED.some((is) => is(declaration))) return;
    const visited = this.visited.get(found) ?? new Set();
    if (visited.has(declaration) || !declaration.getSourceFile().fileName.includes("src/kinds/")) return;
    this.visited.set(found, visited.add(declaration));
    this.visit(declaration, found);
  }

  /** An operation's method is overloaded, unlike a client's other members. */
  private isOperation(name: string): boolean {
    return name !== "send" && (this.client.getProperty(name)?.declarations?.length ?? 0) > 2;
  }

  private isKindsList(node: ts.Node): boolean {
    if (!ts.isObjectLiteralElement(node) || !ts.isObjectLiteralExpression(node.parent)) return false;
    if (node.name?.getText() !== "list" || scansItsList(node.parent)) return false;
    const [declaration] = this.checker.getContextualType(node.parent)?.getProperty("list")?.declarations ?? [];
    return (
      declaration !== undefined &&
      ts.isInterfaceDeclaration(declaration.parent) &&
      declaration.parent.name.text === "ResourceData"
    );
  }
}

/** A kind whose id has `scan` or `within` lists its resources in the operator too. */
function scansItsList(data: ts.ObjectLiteralExpression): boolean {
  const memberOf = (object: ts.Expression | undefined, name: string): ts.Expression | undefined => {
    const members: readonly ts.Node[] = object && ts.isObjectLiteralExpression(object) ? object.properties : [];
    return members.filter(ts.isPropertyAssignment).find((member) => member.name.getText() === name)?.initializer;
  };
  return ["scan", "within"].some((name) => memberOf(memberOf(data, "id"), name) !== undefined);
}
