import { describe, expect, test } from "vitest";
import { instrument } from "../../src/clouds/aws/client.ts";
import { toCloudError } from "../../src/clouds/aws/errors.ts";
import { actionOf } from "../../src/clouds/aws/permissions.ts";
import { kindCalled } from "../support/aws-kinds.ts";

const json = (type: string, message = "No", statusCode = 400, headers = {}) => ({
  statusCode,
  headers: { "content-type": "application/x-amz-json-1.1", ...headers },
  text: JSON.stringify({ __type: type, message }),
});
const sqs = (type: string, code: string, message = "No", status = 400) =>
  json(`com.amazonaws.sqs#${type}`, message, status, { "x-amzn-query-error": `${code};Sender` });
const xml = (code: string, message = "No", statusCode = 400) => ({
  statusCode,
  headers: { "content-type": "text/xml" },
  text: `<ErrorResponse><Error><Type>Sender</Type><Code>${code}</Code><Message>${message}</Message></Error></ErrorResponse>`,
});

const CALLS = {
  Queue: (client) => client.getQueueUrl({ QueueName: "a" }),
  Role: (client) => client.getRole({ RoleName: "a" }),
  Key: (client) => client.describeKey({ KeyId: "a" }),
};

/** What a kind sees when its real SDK client is given this reply. Nothing is sent. */
async function errorOf(kind: string, { text, ...reply }) {
  const { service } = kindCalled(kind);
  const client = await service.createClient({
    region: "us-west-2",
    endpoint: "http://127.0.0.1",
    credentials: { accessKeyId: "testing", secretAccessKey: "testing" },
    maxAttempts: 1,
    requestHandler: { handle: async () => ({ response: { ...reply, body: Buffer.from(text) } }) },
  });
  return CALLS[kind](
    instrument(
      client,
      (operation) => actionOf(service, operation),
      (_call, send) => send(),
    ),
  ).catch((error) => error);
}

describe("an error, as the SDK surfaces it,", () => {
  const NO_QUEUE = ["QueueDoesNotExist", "AWS.SimpleQueueService.NonExistentQueue"] as const;

  test.each([
    ["Queue", "absent", sqs(...NO_QUEUE)],
    ["Queue", "retry", sqs(...NO_QUEUE, "The specified queue does not exist or you do not have access to it.")],
    ["Queue", "terminal", sqs("InvalidAttributeValue", "InvalidAttributeValue")],
    ["Queue", "terminal", sqs("InvalidParameterValueException", "InvalidParameterValue")],
    ["Queue", "terminal", sqs("OverLimit", "OverLimit", "Too many statements", 403)],
    ["Queue", "retry", sqs("InvalidParameterValueException", "InvalidParameterValue", "Target does not exist")],
    ["Role", "retry", xml("ValidationError", "Alias arn:aws:kms:us-west-2:123456789012:alias/data is not found.")],
    ["Queue", "retry", sqs("QueueDeletedRecently", "AWS.SimpleQueueService.QueueDeletedRecently")],
    ["Role", "absent", xml("NoSuchEntity", "No", 404)],
    ["Role", "terminal", xml("InvalidInput")],
    ["Role", "terminal", xml("ValidationError")],
    ["Role", "terminal", xml("MalformedPolicyDocument")],
    ["Role", "terminal", xml("PolicyNotAttachable")],
    ["Role", "terminal", xml("UnmodifiableEntity")],
    ["Role", "retry", xml("DeleteConflict", "No", 409)],
    ["Role", "retry", xml("Throttling")],
    ["Key", "absent", json("NotFoundException")],
    ["Key", "terminal", json("MalformedPolicyDocumentException")],
    ["Key", "retry", json("KMSInvalidStateException")],
  ])("of a %s is %s: %j", async (kind, errorClass, reply) => {
    expect(kindCalled(kind).classify(await errorOf(kind, reply))).toBe(errorClass);
  });

  test.each([
    ["Role", xml("AccessDenied", "No", 403), { denied: true, refused: true, action: "iam:GetRole" }],
    ["Key", json("AccessDeniedException"), { denied: true, refused: true, action: "kms:DescribeKey" }],
    ["Queue", sqs("RequestThrottled", "RequestThrottled", "Slow", 403), { denied: false, refused: true }],
    ["Role", xml("ExpiredToken", "No", 403), { denied: true, remedy: expect.stringContaining("credentials") }],
    ["Key", json("KMSInternalException", "No", 500), { denied: false, refused: false }],
    ["Key", { statusCode: 502, headers: {}, text: "<html>" }, { code: "HTTP502", refused: false }],
  ])("of a %s says whether it was denied, and may have had an effect: %j", async (kind, reply, facts) => {
    expect((await errorOf(kind, reply)).facts).toMatchObject(facts);
  });

  test("has the documented code, and no request id", async () => {
    const error = await errorOf("Role", xml("NoSuchEntity", "No such role (Request ID: 1a-2b)", 404));
    expect(error.message).toBe("NoSuchEntity: No such role");
  });

  test("is doubtful only if the call sent the policy that it blames", async () => {
    const { classify } = kindCalled("Role");
    const sent = { assumeRolePolicyDocument: "{}" };
    const blaming = await errorOf("Role", xml("MalformedPolicyDocument", "Invalid principal in policy"));
    expect(classify(blaming, sent)).toBe("ambiguous");
    expect(classify(blaming, { description: "a" })).toBe("terminal");
    expect(classify(await errorOf("Role", xml("ValidationError", "Bad roleName")), sent)).toBe("terminal");
  });
});

test.each([
  ["ECONNREFUSED", true],
  ["ECONNRESET", false],
  ["ETIMEDOUT", false],
])("after %s, it is %s that the call surely had no effect", (code, refused) => {
  expect(toCloudError(Object.assign(new Error("No"), { code }), "a:B").facts).toMatchObject({ code, refused });
});
