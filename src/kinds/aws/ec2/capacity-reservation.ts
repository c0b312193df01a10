import type { CapacityReservation, CreateCapacityReservationRequest } from "@aws-sdk/client-ec2";
import type { ObservedState } from "moorline";
import { ResourceType } from "./resource-type.ts";
import { ec2 } from "./service.ts";

interface Spec extends CreateCapacityReservationRequest {
  /** Reserved by AWS for future use. */
  AdditionalInfo?: string;
}

const ENDED = ["expired", "failed", "payment-failed", "unsupported"];
const UNDELIVERED = "the reservation is not active";

const RESERVATIONS = new ResourceType<CapacityReservation>({
  type: "capacity-reservation",
  prefix: "cr",
  id: "CapacityReservationId",
  describe: "describeCapacityReservations",
  isGone: ({ State }) => State === "cancelled",
  managedBy: ({ CapacityReservationFleetId: fleet }) => (fleet ? `The fleet ${fleet}` : undefined),
});

export default ec2.resource<Spec, CapacityReservation, "id">("CapacityReservation", {
  description: "Capacity for instances of one type, reserved in one zone.",
  ...RESERVATIONS.data,
  // A second reservation would be a second commitment to pay.
  lasting: true,
  errors: { absent: ["InvalidCapacityReservationId.NotFound"] },
  fields: {
    AdditionalInfo: { writeOnly: true, sentAfterCreate: () => true },
    CommitmentDuration: { writeOnly: true },
    EndDate: {
      ignoreWhen: ({ EndDateType }) => (EndDateType === "unlimited" ? "endDateType is unlimited" : undefined),
    },
    Tenancy: { default: "default" },
  },

  create: {
    op: "createCapacityReservation",
    at: "CapacityReservation",
    token: "ClientToken",
    // An adopted spec has the zone's name and its id, and the call takes one.
    input: ({ AvailabilityZoneId }) => (AvailabilityZoneId ? { AvailabilityZone: undefined } : {}),
  },
  read: RESERVATIONS.reader((reservation) => ({
    spec: {
      ...reservation,
      InstanceCount: reservation.TotalInstanceCount || reservation.CommitmentInfo?.CommittedInstanceCount,
      // Only a future-dated reservation can be given a start.
      StartDate: reservation.DeliveryPreference || reservation.CommitmentInfo ? reservation.StartDate : undefined,
    },
    ...stateOf(reservation),
    ignored: reservation.State === "active" ? undefined : { InstanceCount: UNDELIVERED, StartDate: UNDELIVERED },
  })),
  update: [
    {
      op: "modifyCapacityReservation",
      fields: ["EndDate", "EndDateType"],
      input: ({ whole: { EndDate, EndDateType } }) => ({
        EndDateType,
        EndDate: EndDateType === "unlimited" ? undefined : EndDate,
      }),
    },
    // EC2 refuses AdditionalInfo beside any other member.
    {
      op: "modifyCapacityReservation",
      fields: ["InstanceCount", "InstanceMatchCriteria", "AdditionalInfo"],
      each: true,
    },
  ],
  delete: "cancelCapacityReservation",
});

/** A scheduled reservation may start months later, and is all that its manifest asks for. */
function stateOf({ State }: CapacityReservation): Pick<ObservedState, "state" | "note" | "undeletable"> {
  const note = `The reservation is ${State}`;
  if (State === "active") return { state: "ready" };
  if (State === "scheduled" || State === "delayed") return { state: "ready", note };
  if (ENDED.includes(String(State)))
    return { state: "failed", note, undeletable: `${note}, and AWS removes it in time` };
  return { state: State === "cancelling" ? "deleting" : "busy", note };
}
