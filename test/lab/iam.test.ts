import { randomUUID } from "node:crypto";
import { type CreateRoleRequest, IAM, type Role } from "@aws-sdk/client-iam";
import { expect, test } from "vitest";
import { clientSettings, emulatorForFile, expectError, policyWith } from "./support.ts";

const iam: IAM = new IAM(clientSettings(await emulatorForFile()));
const TRUST: string = policyWith({ Principal: { Service: "ec2.amazonaws.com" }, Action: "sts:AssumeRole" });
const PolicyDocument: string = policyWith({ Action: "sqs:SendMessage", Resource: "*" });

async function createRole(input: Partial<CreateRoleRequest> = {}): Promise<string | undefined> {
  return (await iam.createRole({ RoleName: randomUUID(), AssumeRolePolicyDocument: TRUST, ...input })).Role?.RoleName;
}

async function createPolicy(PolicyName: string = randomUUID(), Path?: string): Promise<string | undefined> {
  return (await iam.createPolicy({ PolicyName, Path, PolicyDocument })).Policy?.Arn;
}

test.each<[Partial<CreateRoleRequest>, string]>([
  [{ AssumeRolePolicyDocument: "not JSON" }, "MalformedPolicyDocumentException"],
  [{ AssumeRolePolicyDocument: PolicyDocument }, "MalformedPolicyDocumentException"],
  [{ RoleName: "two words" }, "ValidationError"],
  [{ Path: "team" }, "ValidationError"],
  [{ MaxSessionDuration: 1 }, "ValidationError"],
  [{ PermissionsBoundary: "arn:aws:iam::123456789012:policy/missing" }, "NoSuchEntityException"],
])("invalid role %# is refused", async (input: Partial<CreateRoleRequest>, code: string) => {
  await expectError(createRole(input), code);
});

test("names are unique whatever their case or path", async () => {
  await createRole({ RoleName: "unique" });
  await createPolicy("unique");
  await expectError(createRole({ RoleName: "UNIQUE" }), "EntityAlreadyExistsException");
  await expectError(createPolicy("unique", "/team/"), "EntityAlreadyExistsException");
});

test("UpdateRole keeps a description that is left out, clears an empty one, and resets a duration that is left out", async () => {
  const RoleName: string | undefined = await createRole({ Description: "kept" });
  await iam.updateRole({ RoleName, MaxSessionDuration: 7200 });
  expect((await iam.getRole({ RoleName })).Role).toMatchObject({ Description: "kept", MaxSessionDuration: 7200 });
  await iam.updateRole({ RoleName, Description: "" });
  const role: Role | undefined = (await iam.getRole({ RoleName })).Role;
  expect([role?.Description, role?.MaxSessionDuration]).toEqual([undefined, 3600]);
});

test("a policy holds five versions, and cannot be deleted while it has spare ones", async () => {
  const PolicyArn: string | undefined = await createPolicy();
  for (let version: number = 2; version <= 5; version++) await iam.createPolicyVersion({ PolicyArn, PolicyDocument });
  await expectError(iam.createPolicyVersion({ PolicyArn, PolicyDocument }), "LimitExceededException");
  await expectError(iam.deletePolicy({ PolicyArn }), "DeleteConflictException");
});

test("an attachment blocks the deletion of both ends until it is detached", async () => {
  const attachment: { RoleName: string | undefined; PolicyArn: string | undefined } = {
    RoleName: await createRole(),
    PolicyArn: await createPolicy(),
  };
  await iam.attachRolePolicy(attachment);
  await iam.attachRolePolicy(attachment);
  await expectError(iam.deletePolicy(attachment), "DeleteConflictException");
  await expectError(iam.deleteRole(attachment), "DeleteConflictException");
  await iam.detachRolePolicy(attachment);
  await iam.deletePolicy(attachment);
  await iam.deleteRole(attachment);
});

test("AWS's managed policies exist", async () => {
  const PolicyArn: string = "arn:aws:iam::aws:policy/AmazonSQSReadOnlyAccess";
  expect((await iam.getPolicy({ PolicyArn })).Policy?.Arn).toBe(PolicyArn);
});
