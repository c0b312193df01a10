import { expect, test } from "vitest";
import { adopting } from "../support/annotations.ts";
import { scripted } from "../support/scripted-aws.ts";

test("a reservation that is made unlimited settles, though its end stays declared", async () => {
  const endDate = "2040-01-02T03:04:05Z";
  let end: object = { EndDateType: "limited", EndDate: new Date(endDate) };
  const tags = [];
  const { objectOf } = scripted("ec2/CapacityReservation", {
    createTags: ({ Tags }) => void tags.push(...Tags),
    describeCapacityReservations: () => ({
      CapacityReservations: [{ CapacityReservationId: "cr-1", State: "active", Tags: tags, ...end }],
    }),
    modifyCapacityReservation({ EndDateType, EndDate }) {
      end = { EndDateType, EndDate };
      return {};
    },
  });
  const object = objectOf({}, adopting({ capacityReservationID: "cr-1" }));
  await object.settle();
  object.declare({ endDate, endDateType: "unlimited" });
  expect(await object.settle()).toMatchObject({ state: "synced" });
  expect(end).toEqual({ EndDateType: "unlimited" });
});
