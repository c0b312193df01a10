import type { Fields } from "../support/json.ts";
import type { Claim } from "./claim.ts";
import type { Progress } from "./subject.ts";
import type { Verdict } from "./verdict.ts";

/** All that status is made from. */
export interface Outcome {
  verdict: Verdict;
  /** The claim to mirror. */
  claim?: Claim;
  progress: Progress;
  /** Absent if the pass read no resource that is this object's to show. */
  resource?: { status: Fields; observed: Fields };
  /** The object makes references, and all were resolved. */
  referencesResolved: boolean;
  advisories: string[];
}
