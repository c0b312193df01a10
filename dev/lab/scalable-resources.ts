// Application Auto Scaling refuses a target whose table or service does not exist. These create one in the emulator,
// in its default account.

/** Creates the DynamoDB table `table/<name>`. */
export async function createTable(emulatorUrl: string, name: string, region: string = "us-west-2"): Promise<void> {
  await call(emulatorUrl, `${region}/dynamodb`, "DynamoDB_20120810.CreateTable", {
    TableName: name,
    KeySchema: [{ AttributeName: "id", KeyType: "HASH" }],
    AttributeDefinitions: [{ AttributeName: "id", AttributeType: "S" }],
    ProvisionedThroughput: { ReadCapacityUnits: 1, WriteCapacityUnits: 1 },
  });
}

/** Creates the ECS service `service/<cluster>/<name>`, and its cluster. */
export async function createEcsService(
  emulatorUrl: string,
  cluster: string,
  name: string,
  region: string = "us-west-2",
): Promise<void> {
  const ecs = (action: string, input: object): Promise<void> =>
    call(emulatorUrl, `${region}/ecs`, `AmazonEC2ContainerServiceV20141113.${action}`, input);
  await ecs("CreateCluster", { clusterName: cluster });
  await ecs("CreateService", { cluster, serviceName: name, desiredCount: 0 });
}

async function call(url: string, scope: string, target: string, input: object): Promise<void> {
  const response: Response = await fetch(url, {
    method: "POST",
    headers: {
      // Moto routes by the credential's scope, and checks no signature.
      authorization: `AWS4-HMAC-SHA256 Credential=testing/20250101/${scope}/aws4_request, Signature=none`,
      "content-type": "application/x-amz-json-1.1",
      "x-amz-target": target,
    },
    body: JSON.stringify(input),
  });
  const reply: string = await response.text();
  if (!response.ok) throw new Error(`${target} failed with HTTP ${response.status}: ${reply}`);
}
