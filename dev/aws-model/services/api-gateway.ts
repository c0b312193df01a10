import type { PatchOperation, StageKey } from "@aws-sdk/client-api-gateway";
import { getPath, type Json, type JsonObject, withPath } from "../../../src/util/json.ts";
import { ACCOUNT, REGION } from "../../lab/aws.ts";
import { type OperationDescription, Refusal, type ServiceDescription } from "../description.ts";
import { DECOY } from "../resources.ts";

/** How a path is patched: `keyed` lists have the item in the path, and `variables` is a map that refuses `add`. */
type Target = "text" | "flag" | "number" | "texts" | "flags" | "variables" | "list" | "keyed" | "removable";

/** An update that takes patch operations. `paths` has the dotted members of each type. */
function patched(paths: Partial<Record<Target, string[]>>, renamed: Record<string, string> = {}): OperationDescription {
  const targets = Object.entries(paths).flatMap(([target, members]) => members.map((member) => ({ target, member })));
  const apply = (item: JsonObject, operation: PatchOperation): JsonObject => {
    const path = renamed[operation.path ?? ""] ?? operation.path ?? "";
    const pointerOf = (member: string): string => `/${member.replaceAll(".", "/")}`;
    const found = targets.find(({ member }) => `${path}/`.startsWith(`${pointerOf(member)}/`));
    if (found === undefined) throw invalid(operation);
    const key = path.slice(pointerOf(found.member).length + 1);
    if (key.includes("/")) throw invalid(operation);
    const name = key.replaceAll("~1", "/").replaceAll("~0", "~");
    return withPath(
      item,
      found.member,
      valueAfter(found.target as Target, getPath(item, found.member), name, operation),
    );
  };
  return {
    verb: "update",
    store(item: JsonObject, { patchOperations = [] }: { patchOperations?: PatchOperation[] }): object {
      const cleared = Object.fromEntries(Object.keys(item).map((name) => [name, undefined]));
      return { ...cleared, ...patchOperations.reduce(apply, item), patchOperations: undefined };
    },
  };
}

function valueAfter(target: Target, live: Json | undefined, key: string, operation: PatchOperation): Json | undefined {
  const { op, value = "" } = operation;
  const typed = target.startsWith("flag") ? value === "true" : target === "number" ? Number(value) : value;
  if (["texts", "flags", "variables", "keyed"].includes(target) !== (key !== "")) throw invalid(operation);
  if (target === "list" || target === "keyed") {
    if (op === "replace") throw invalid(operation);
    const others = ((live ?? []) as string[]).filter((item) => item !== (key || value));
    return op === "add" ? [...others, key || value] : others;
  }
  if (key) {
    const { [key]: old, ...others } = Object(live);
    const adding = target === "variables" ? "replace" : "add";
    if (old === undefined ? op !== adding : op === "add") throw invalid(operation);
    return op === "remove" ? others : { ...others, [key]: typed };
  }
  if (op !== (target === "removable" ? "remove" : "replace")) throw invalid(operation);
  if (op === "remove" || value === "") return undefined;
  return Array.isArray(live) ? [typed] : typed;
}

function invalid({ op, path }: PatchOperation): Refusal {
  return new Refusal("BadRequestException", `Invalid patch operation ${op} on ${path}`);
}

function withoutAccount({ arn }: { arn: string }): object {
  return { arn: arn.replace(`:${ACCOUNT}:`, "::") };
}

/** What GetResources embeds, by the resource's id. Only the names of a method's parts are kept. */
const embedded = new Map<string, JsonObject>();

/** The put and the delete of a method, or of its part at `path`. */
function partAt(noun: string, verb: "create" | "put", path: string): Record<string, OperationDescription> {
  const record =
    (value: Json | undefined) =>
    (item: Record<string, string>): undefined => {
      const { resourceId = "", httpMethod, statusCode = "" } = item;
      if (`${httpMethod}${statusCode}`.endsWith(DECOY)) return;
      embedded.set(resourceId, withPath(embedded.get(resourceId) ?? {}, `${httpMethod}${path}${statusCode}`, value));
    };
  return {
    [`Put${noun}`]: { verb, store: record({ exists: true }) },
    [`Delete${noun}`]: { verb: "delete", store: record(undefined) },
  };
}

const METHOD = ["restApiId", "resourceId", "httpMethod"];

export default {
  errors: { absent: "NotFoundException", busy: "BadRequestException" },
  resources: {
    RestApi: {
      key: ["id"],
      aliases: { restApiId: "id" },
      generated: { id: "{id}", arn: "arn:/restapis/{id}", createdDate: "{now}" },
      defaults: {
        apiKeySource: "HEADER",
        disableExecuteApiEndpoint: false,
        endpointConfiguration: { types: ["EDGE"] },
      },
      store: withoutAccount,
      show({ id, policy }: { id: string; policy?: string }): object {
        const expanded = policy?.replaceAll('"execute-api:/', `"arn:aws:execute-api:${REGION}:${ACCOUNT}:${id}/`);
        const escaped = expanded && JSON.stringify(expanded).slice(1, -1).replaceAll("/", "\\/");
        return { rootResourceId: `root${id}`, apiStatus: "AVAILABLE", policy: escaped };
      },
      operations: {
        GetRestApis: "list",
        UpdateRestApi: patched(
          {
            text: [
              ...["apiKeySource", "description", "endpointAccessMode", "name", "policy", "securityPolicy"],
              ...["endpointConfiguration.ipAddressType", "endpointConfiguration.types"],
            ],
            flag: ["disableExecuteApiEndpoint"],
            number: ["minimumCompressionSize"],
            keyed: ["binaryMediaTypes"],
            list: ["endpointConfiguration.vpcEndpointIds"],
          },
          { "/endpointConfiguration/types/0": "/endpointConfiguration/types" },
        ),
      },
    },
    Resource: {
      key: ["restApiId", "id"],
      aliases: { resourceId: "id" },
      generated: { id: "{id}" },
      // AWS asks this only of siblings, but here `parentId` would then name the child as well as the parent.
      unique: ["pathPart"],
      show: ({ id, pathPart }: Record<string, string>, { embed }: { embed?: string[] }): object => ({
        path: `/${pathPart}`,
        resourceMethods: embed?.includes("methods") ? embedded.get(id ?? "") : undefined,
      }),
      operations: { GetResources: "list", UpdateResource: patched({ text: ["parentId", "pathPart"] }) },
    },
    Method: {
      key: METHOD,
      defaults: { apiKeyRequired: false },
      operations: {
        ...partAt("Method", "create", ""),
        UpdateMethod: patched({
          text: ["authorizationType", "authorizerId", "operationName", "requestValidatorId"],
          flag: ["apiKeyRequired"],
          list: ["authorizationScopes"],
          texts: ["requestModels"],
          flags: ["requestParameters"],
        }),
      },
    },
    MethodResponse: {
      key: [...METHOD, "statusCode"],
      operations: {
        ...partAt("MethodResponse", "create", ".methodResponses."),
        UpdateMethodResponse: patched({ texts: ["responseModels"], flags: ["responseParameters"] }),
      },
    },
    Integration: {
      key: METHOD,
      defaults: { passthroughBehavior: "WHEN_NO_MATCH", timeoutInMillis: 29_000, responseTransferMode: "BUFFERED" },
      show: ({ integrationHttpMethod }: Record<string, string>): object => ({ httpMethod: integrationHttpMethod }),
      operations: {
        ...partAt("Integration", "put", ".methodIntegration"),
        UpdateIntegration: patched(
          {
            text: [
              ...["cacheNamespace", "connectionId", "connectionType", "contentHandling", "credentials", "uri"],
              ...["integrationHttpMethod", "integrationTarget", "passthroughBehavior", "responseTransferMode"],
            ],
            flag: ["tlsConfig.insecureSkipVerification"],
            number: ["timeoutInMillis"],
            keyed: ["cacheKeyParameters"],
            texts: ["requestParameters", "requestTemplates"],
          },
          { "/httpMethod": "/integrationHttpMethod", "/integrationHttpMethod": "" },
        ),
      },
    },
    IntegrationResponse: {
      key: [...METHOD, "statusCode"],
      operations: {
        ...partAt("IntegrationResponse", "put", ".methodIntegration.integrationResponses."),
        UpdateIntegrationResponse: patched({
          text: ["contentHandling", "selectionPattern"],
          texts: ["responseParameters", "responseTemplates"],
        }),
      },
    },
    Authorizer: {
      key: ["restApiId", "id"],
      aliases: { authorizerId: "id" },
      generated: { id: "{id}" },
      unique: ["name"],
      defaults: { authType: "custom" },
      operations: {
        GetAuthorizers: "list",
        UpdateAuthorizer: patched({
          text: [
            ...["authorizerCredentials", "authorizerUri", "authType", "name", "type"],
            ...["identitySource", "identityValidationExpression"],
          ],
          number: ["authorizerResultTtlInSeconds"],
          list: ["providerARNs"],
        }),
      },
    },
    Deployment: {
      key: ["restApiId", "id"],
      aliases: { deploymentId: "id" },
      generated: { id: "{id}", createdDate: "{now}" },
      operations: { GetDeployments: "list", UpdateDeployment: patched({ text: ["description"] }) },
    },
    Stage: {
      key: ["restApiId", "stageName"],
      generated: { arn: "arn:/restapis/{restApiId}/stages/{stageName}", createdDate: "{now}" },
      defaults: { cacheClusterEnabled: false, tracingEnabled: false },
      store: withoutAccount,
      show: ({ cacheClusterEnabled }: JsonObject): object => ({
        cacheClusterStatus: cacheClusterEnabled ? "AVAILABLE" : "NOT_AVAILABLE",
      }),
      operations: {
        GetStages: "list",
        UpdateStage: patched({
          text: [
            "cacheClusterSize",
            "canarySettings.deploymentId",
            "deploymentId",
            "description",
            "documentationVersion",
          ],
          flag: ["cacheClusterEnabled", "canarySettings.useStageCache", "tracingEnabled"],
          number: ["canarySettings.percentTraffic"],
          variables: ["canarySettings.stageVariableOverrides", "variables"],
          removable: ["canarySettings"],
        }),
      },
    },
    ApiKey: {
      key: ["id"],
      aliases: { apiKey: "id" },
      generated: { id: "{id}", arn: "arn:/apikeys/{id}", createdDate: "{now}" },
      defaults: { enabled: false },
      store: withoutAccount,
      show: (): object => ({ value: undefined }),
      operations: {
        CreateApiKey: {
          verb: "create",
          store: ({ stageKeys = [] }: { stageKeys?: StageKey[] }): object => ({
            stageKeys: stageKeys.map(({ restApiId, stageName }) => `${restApiId}/${stageName}`),
          }),
        },
        GetApiKeys: "list",
        UpdateApiKey: patched(
          { text: ["customerId", "description", "name"], flag: ["enabled"], list: ["stageKeys"] },
          { "/stages": "/stageKeys", "/stageKeys": "" },
        ),
      },
    },
    VpcLink: {
      key: ["id"],
      aliases: { vpcLinkId: "id" },
      generated: { id: "{id}", arn: "arn:/vpclinks/{id}" },
      states: { at: "status", creating: "PENDING", ready: "AVAILABLE", deleting: "DELETING" },
      store: withoutAccount,
      operations: { GetVpcLinks: "list", UpdateVpcLink: patched({ text: ["description", "name"] }) },
    },
  },
} satisfies ServiceDescription;
