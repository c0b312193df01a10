import type { UnsuccessfulItem } from "@aws-sdk/client-ec2";
import { CloudError, differenceOf, sameJson, unlessEmpty } from "moorline";

/** The members `AddNAME` and `RemoveNAME` of a request, for each of the named lists that is wanted. */
export function listChanges<Name extends string>(
  names: readonly Name[],
  wanted: Partial<Record<Name, string[]>> = {},
  present: Partial<Record<Name, string[]>> = {},
): object {
  const entries = names
    .filter((name) => wanted[name])
    .flatMap((name) => {
      const { added, removed } = differenceOf<string>(wanted[name], present[name]);
      return Object.entries({ [`Add${name}`]: unlessEmpty(added), [`Remove${name}`]: unlessEmpty(removed) });
    });
  return Object.fromEntries(entries);
}

/** The members that have another value. EC2 refuses some members in some states, even with the value that they have. */
export function differing<Options extends object>(wanted?: Options, present?: Options): Partial<Options> {
  const entries = Object.entries(wanted ?? {}).filter(([name, value]) => !sameJson(value, Object(present)[name]));
  return Object.fromEntries(entries) as Partial<Options>;
}

/** A call that takes several resources puts its refusals within a successful reply. */
export function assertSuccessful([failure]: UnsuccessfulItem[] = []): void {
  if (failure === undefined) return;
  const { Code: code = "Unsuccessful", Message: message = "EC2 gave no reason" } = failure.Error ?? {};
  throw new CloudError({ code, message, refused: true });
}
