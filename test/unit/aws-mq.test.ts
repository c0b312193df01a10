import { expect, test } from "vitest";
import { scripted } from "../support/scripted-aws.ts";

test("RabbitMQ is not sent the switch of the audit log", async () => {
  const { write, sent } = scripted("mq/Broker", {});
  await write({ BrokerId: "b-1" }, { logs: { general: true, audit: false } }, { engineType: "RabbitMQ" });
  expect(sent("updateBroker")[0].Logs).toEqual({ General: true });
});
