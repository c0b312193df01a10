import type { Scope } from "../../engine/claim.ts";
import type { Adoption, Dialect, Surroundings } from "../../engine/dialect.ts";
import type { Kind } from "../../engine/kind.ts";
import type { Subject } from "../../engine/subject.ts";
import { asFields, asText, type Fields, type Strings } from "../../support/json.ts";
import { claimAnnotations, keepsAnnotations, keepsOf } from "../common/claim.ts";
import { readyMessageOf } from "../common/conditions.ts";
import { commonSubject, isReadAnnotation, recordedClaim } from "../common/subject.ts";
import { ACK, finalizerOf, VOCABULARY } from "./names.ts";
import { type AckOptions, readSettings } from "./settings.ts";
import { statusOf, summaryOf, targetOf } from "./status.ts";

/** The annotations, finalizers and conditions of AWS Controllers for Kubernetes. */
export function ackDialect(options: AckOptions): Dialect {
  return {
    subjectOf: (kind, surroundings) => subjectOf(kind, surroundings, options),
    specOf: (_kind, { spec = {} }) => spec,
    recordedClaimOf: (object) => recordedClaim(object, options.cluster),
    manifestOf: ({ version }, adoption) => ({
      version,
      annotations: adoptionAnnotations(adoption),
      spec: adoption.spec,
    }),
    reads: isReadAnnotation,
    ...{ keepsOf, targetOf, summaryOf, finalizerOf, claimAnnotations, keepsAnnotations, statusOf, readyMessageOf },
  };
}

function subjectOf(kind: Kind, surroundings: Surroundings, options: AckOptions): Subject {
  const { object } = surroundings;
  const subject = commonSubject(kind, surroundings, {
    ...{ cluster: options.cluster, finalizer: finalizerOf(kind), summary: summaryOf(object) },
    settingsOf: (...levels) => readSettings(kind, object, levels, options),
  });
  return { ...subject, recordedScope: recordedScopeOf(subject.status), vocabulary: VOCABULARY };
}

function recordedScopeOf(status: Fields): Scope | undefined {
  const { ownerAccountID, region } = asFields(status.ackResourceMetadata);
  const account = asText(ownerAccountID);
  return account === undefined ? undefined : { account, region: asText(region) };
}

/** The region is stated, since in an operator of another region the manifest would create a second resource. */
function adoptionAnnotations({ fields, region, retain }: Adoption): Strings {
  return {
    [ACK.adoptionPolicy]: "adopt-or-create",
    [ACK.adoptionFields]: JSON.stringify(fields),
    [ACK.deletionPolicy]: retain ? "retain" : "delete",
    ...(region && { [ACK.region]: region }),
  };
}
