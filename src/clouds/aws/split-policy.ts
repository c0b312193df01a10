import type { PolicyDocument, Statement } from "./permissions.ts";

/** IAM's limits, in characters other than white space: for one managed policy, and for all inline policies of a role. */
export const MAX_MANAGED_POLICY = 6144;
export const MAX_INLINE_POLICIES = 10_240;

export function sizeOf(policy: PolicyDocument): number {
  return JSON.stringify(policy).length;
}

/** Divides the statements among as few managed policies as first fit finds. */
export function splitPolicy({ Version, Statement: statements }: PolicyDocument): PolicyDocument[] {
  const fits = (Statement: Statement[]): boolean => sizeOf({ Version, Statement }) <= MAX_MANAGED_POLICY;
  const parts: Statement[][] = [];
  for (const statement of statements.flatMap((each) => inPieces(each, fits))) {
    const part = parts.find((others) => fits([...others, statement]));
    if (part) part.push(statement);
    else parts.push([statement]);
  }
  return parts.map((Statement) => ({ Version, Statement }));
}

function inPieces(statement: Statement, fits: (statements: Statement[]) => boolean): Statement[] {
  const { Sid, Action } = statement;
  if (fits([statement]) || Action.length < 2) return [statement];
  const halves = [Action.slice(0, Action.length >> 1), Action.slice(Action.length >> 1)];
  return halves.flatMap((half, index) => inPieces({ ...statement, Sid: `${Sid}${index + 1}`, Action: half }, fits));
}
