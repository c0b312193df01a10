import { expect, test } from "vitest";
import { scripted } from "../support/scripted-aws.ts";

const STREAM = { DeliveryStreamName: "logs" };

test.each([
  [{}, undefined],
  [{ accessKey: "key" }, { Url: "https://example.com", AccessKey: "key" }],
])("an update of a Firehose destination with %j sends the endpoint as %j", async (declared, expected) => {
  const { write, sent } = scripted("firehose/DeliveryStream", {});
  const destinationWith = (endpoint: object, durationInSeconds: number) => ({
    httpEndpointDestinationConfiguration: {
      endpointConfiguration: { url: "https://example.com", ...endpoint },
      retryOptions: { durationInSeconds },
    },
  });
  await write(STREAM, destinationWith(declared, 60), destinationWith({}, 300));
  expect(sent("updateDestination")[0].HttpEndpointDestinationUpdate).toEqual({
    EndpointConfiguration: expected,
    RetryOptions: { DurationInSeconds: 60 },
  });
});

test.each([
  ["https://logs.example.com/v1/input", true],
  ["https://logs.example.com/v1/input?key=abc", false],
  [`https://logs.example.com/receiver/${"Za4_".repeat(10)}`, false],
])("import of a Firehose stream to %s shows the URL: %s", async (Url, isShown) => {
  const Destinations = [{ HttpEndpointDestinationDescription: { EndpointConfiguration: { Url, Name: "logs" } } }];
  const { imported } = scripted("firehose/DeliveryStream", {
    describeDeliveryStream: () => ({ DeliveryStreamDescription: { ...STREAM, Destinations } }),
  });
  expect(JSON.stringify(await imported(STREAM)).includes(Url)).toBe(isShown);
});

test("import of a pipe leaves out query strings and the environment of containers", async () => {
  const HttpParameters = { QueryStringParameters: { key: "hunter2" } };
  const TargetParameters = {
    HttpParameters,
    BatchJobParameters: { JobName: "job", ContainerOverrides: { Environment: [{ Name: "A", Value: "hunter2" }] } },
    EcsTaskParameters: { Overrides: { ContainerOverrides: [{ Environment: [{ name: "A", value: "hunter2" }] }] } },
  };
  const { imported } = scripted("pipes/Pipe", {
    describePipe: () => ({ Name: "orders", TargetParameters, EnrichmentParameters: { HttpParameters } }),
  });
  const spec = await imported({ Name: "orders" });
  expect(spec).toMatchObject({ targetParameters: { batchJobParameters: { jobName: "job" } } });
  expect(JSON.stringify(spec)).not.toContain("hunter2");
});

test.each([
  ["STOPPED", "ready"],
  ["RUNNING", "failed"],
])("a stopped pipe that should be %s is %s", async (DesiredState, state) => {
  const { kind, api } = scripted("pipes/Pipe", {
    describePipe: () => ({ Name: "orders", DesiredState, CurrentState: "STOPPED", StateReason: "Why" }),
  });
  expect(await kind.read(api, { Name: "orders" })).toMatchObject({ state, note: "Why" });
});
