import type * as sdk from "@aws-sdk/client-sagemaker";
import { filterEntries } from "../../../src/util/json.ts";
import {
  type OperationDescription,
  Refusal,
  type ResourceDescription,
  type ServiceDescription,
  type States,
} from "../description.ts";

type Item = Record<string, unknown>;

/** A job or an execution with this in a value runs until it is stopped. An endpoint cannot deploy such a configuration. */
export const [ENDLESS, BROKEN] = ["endless", "broken"];

const invalid = (message: string): Refusal => new Refusal("ValidationException", message);
const missing = (notFound: string): Partial<ResourceDescription> => ({
  errors: { absent: "ValidationException" },
  notFound,
});
const inService = (at: string, creating: string): States => ({
  at,
  creating,
  ready: "InService",
  updating: "Updating",
  deleting: "Deleting",
});

function named(noun: string, more: Partial<ResourceDescription> = {}): ResourceDescription {
  const type = noun.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
  const { key = [`${noun}Name`] } = more;
  const path = key.map((member) => `{${member}}`).join("/");
  return {
    key,
    ...more,
    generated: { [`${noun}Arn`]: `arn:${type}/${path}`, CreationTime: "{now}", ...more.generated },
  };
}

function definition(type: string): ResourceDescription {
  return {
    key: ["JobDefinitionName"],
    generated: { JobDefinitionArn: `arn:${type}-job-definition/{JobDefinitionName}`, CreationTime: "{now}" },
    aliases: { MonitoringJobDefinitionName: "JobDefinitionName", MonitoringJobDefinitionArn: "JobDefinitionArn" },
  };
}

function running(
  noun: string,
  creating: string,
  ready: string,
  operations: ResourceDescription["operations"] = {},
): Partial<ResourceDescription> {
  const at = `${noun}Status`;
  return {
    states: { at, creating, ready },
    show(item: Item) {
      if (item.stopped) return { [at]: "Stopped" };
      return JSON.stringify(item).includes(ENDLESS) ? { [at]: creating } : {};
    },
    operations: {
      [`Stop${noun}`]: { verb: "update", immediate: true, store: () => ({ stopped: true }) },
      ...operations,
    },
  };
}

function job(noun: string, more: Partial<ResourceDescription> = {}): ResourceDescription {
  return named(noun, { ...more, ...running(noun, "InProgress", "Completed", more.operations) });
}

/** An update that takes some of an object's members, perhaps under another name. */
function merging(...members: [stored: string, sent?: string][]): OperationDescription {
  const store = (_item: Item, input: Item, before: Item): Item =>
    Object.fromEntries(
      members.flatMap(([stored, sent = stored]) =>
        input[sent] ? [[stored, { ...Object(before[stored]), ...Object(input[sent]) }]] : [],
      ),
    );
  return { verb: "update", store };
}

function whileStopped(verb: "update" | "delete", change: (input: Item) => Item = () => ({})): OperationDescription {
  return {
    verb,
    store(_item, input: Item, before: Item) {
      if (!before.stopped)
        throw invalid("Status (InService) not in ([Stopped, Failed]). Unable to transition to (Updating)");
      return change(input);
    },
  };
}

function disassociated(input: Item): Item {
  const members = ["AcceleratorTypes", "AdditionalCodeRepositories", "DefaultCodeRepository", "LifecycleConfigName"];
  if (members.some((name) => Object(input[name]).length === 0)) throw invalid("A member is too short");
  return Object.fromEntries(
    members.filter((name) => input[`Disassociate${name.replace("Name", "")}`]).map((name) => [name, undefined]),
  );
}

const templateDetails = (providers?: sdk.CreateTemplateProvider[]): object | undefined =>
  providers?.map((each) => ({ CfnTemplateProviderDetail: each.CfnTemplateProvider }));

export default {
  errors: { absent: "ResourceNotFound", exists: "ResourceInUse", busy: "ResourceInUse" },
  resources: {
    DataQualityJobDefinition: definition("data-quality"),
    ModelBiasJobDefinition: definition("model-bias"),
    ModelExplainabilityJobDefinition: definition("model-explainability"),
    ModelQualityJobDefinition: definition("model-quality"),
    MonitoringSchedule: named("MonitoringSchedule", {
      states: { at: "MonitoringScheduleStatus", creating: "Pending", ready: "Scheduled", updating: "Pending" },
    }),

    HyperParameterTuningJob: job("HyperParameterTuningJob", {
      store: ({ TrainingJobDefinition: given }: sdk.CreateHyperParameterTuningJobRequest) =>
        given && {
          TrainingJobDefinition: {
            ...given,
            StaticHyperParameters: { ...given.StaticHyperParameters, _tuning_objective_metric: "loss" },
          },
        },
    }),
    LabelingJob: job("LabelingJob"),
    ProcessingJob: job("ProcessingJob", missing("Could not find requested job with name")),
    TrainingJob: job("TrainingJob", {
      ...missing("Requested resource not found."),
      operations: { UpdateTrainingJob: merging(["ResourceConfig"]) },
    }),
    TransformJob: job("TransformJob", missing("Could not find requested job with name")),

    Pipeline: named("Pipeline", { states: { at: "PipelineStatus", ready: "Active" } }),
    PipelineExecution: {
      key: ["PipelineExecutionArn"],
      generated: { PipelineExecutionArn: "arn:pipeline/{PipelineName}/execution/{id}", CreationTime: "{now}" },
      filters: ["PipelineName"],
      store: (item: Item) => ({ PipelineArn: String(item.PipelineExecutionArn).split("/execution/")[0] }),
      ...running("PipelineExecution", "Executing", "Succeeded", {
        StartPipelineExecution: "create",
        ListPipelineParametersForExecution: "read",
      }),
    },

    Model: named("Model", missing('Could not find model "arn".')),
    EndpointConfig: named("EndpointConfig", missing('Could not find endpoint configuration "arn".')),
    Endpoint: named("Endpoint", {
      ...missing('Could not find endpoint "arn".'),
      states: inService("EndpointStatus", "Creating"),
      operations: {
        UpdateEndpoint: {
          verb: "update",
          store(_item, { EndpointConfigName: name }: sdk.UpdateEndpointInput, { EndpointConfigName }: Item) {
            if (name === EndpointConfigName)
              throw invalid("Cannot update endpoint with the currently in use endpoint configuration");
            return name?.includes(BROKEN)
              ? { EndpointConfigName, FailureReason: "The container did not pass the ping health check" }
              : { FailureReason: undefined };
          },
        },
      },
    }),
    InferenceComponent: named("InferenceComponent", {
      ...missing('Could not find inference component "arn".'),
      states: inService("InferenceComponentStatus", "Creating"),
      show: ({ Specification: given, RuntimeConfig }: sdk.CreateInferenceComponentInput) => ({
        Specification: {
          ...given,
          Container: {
            ...given?.Container,
            DeployedImage: { SpecifiedImage: given?.Container?.Image ?? "of-the-model" },
          },
        },
        RuntimeConfig: { DesiredCopyCount: RuntimeConfig?.CopyCount },
      }),
      store({ Specification }: sdk.CreateInferenceComponentInput) {
        if (Specification?.ModelName && Specification.Container)
          throw invalid("Give a model or a container, but not both");
        return undefined;
      },
      operations: {
        UpdateInferenceComponentRuntimeConfig: { verb: "update", aliases: { DesiredRuntimeConfig: "RuntimeConfig" } },
      },
    }),

    Domain: {
      key: ["DomainId"],
      generated: { DomainId: "d-{id}", DomainArn: "arn:domain/{DomainId}", CreationTime: "{now}" },
      states: inService("Status", "Pending"),
      operations: {
        UpdateDomain: {
          verb: "update",
          store: (_item, { DomainSettingsForUpdate: sent }: sdk.UpdateDomainRequest) =>
            sent && {
              DomainSettings: { ...sent, RStudioServerProDomainSettings: sent.RStudioServerProDomainSettingsForUpdate },
            },
        },
      },
    },
    UserProfile: named("UserProfile", { key: ["DomainId", "UserProfileName"], states: inService("Status", "Pending") }),
    Space: named("Space", { key: ["DomainId", "SpaceName"], states: inService("Status", "Pending") }),
    App: {
      key: ["DomainId", "UserProfileName", "SpaceName", "AppType", "AppName"],
      generated: { AppArn: "arn:app/{DomainId}/owner/{AppType}/{AppName}", CreationTime: "{now}" },
      states: { ...inService("Status", "Pending"), deleted: "Deleted" },
    },

    FeatureGroup: named("FeatureGroup", {
      states: { at: "FeatureGroupStatus", creating: "Creating", ready: "Created", deleting: "Deleting" },
      store: (
        { FeatureDefinitions = [] }: sdk.CreateFeatureGroupRequest,
        { FeatureAdditions = [] }: sdk.UpdateFeatureGroupRequest,
      ) => ({
        FeatureDefinitions: [...FeatureDefinitions, ...FeatureAdditions],
      }),
      operations: { UpdateFeatureGroup: merging(["OnlineStoreConfig"], ["ThroughputConfig"]) },
    }),
    ModelPackageGroup: named("ModelPackageGroup", {
      ...missing("ModelPackageGroup arn does not exist."),
      states: { at: "ModelPackageGroupStatus", creating: "Pending", ready: "Completed" },
    }),
    ModelPackage: {
      ...missing("ModelPackage arn does not exist."),
      key: ["ModelPackageArn"],
      generated: { ModelPackageArn: "arn:model-package/{id}", ModelPackageName: "{id}", CreationTime: "{now}" },
      states: { at: "ModelPackageStatus", creating: "Pending", ready: "Completed" },
      operations: {
        UpdateModelPackage: {
          verb: "update",
          store: (_item, input: sdk.UpdateModelPackageInput, before: sdk.CreateModelPackageInput) => ({
            AdditionalInferenceSpecifications: [
              ...(before.AdditionalInferenceSpecifications ?? []),
              ...(input.AdditionalInferenceSpecificationsToAdd ?? []),
            ],
            CustomerMetadataProperties: filterEntries(
              { ...before.CustomerMetadataProperties, ...input.CustomerMetadataProperties },
              (key) => !input.CustomerMetadataPropertiesToRemove?.includes(key),
            ),
          }),
        },
      },
    },

    NotebookInstanceLifecycleConfig: named(
      "NotebookInstanceLifecycleConfig",
      missing(
        "Unable to describe Notebook Instance Lifecycle Config. (Details: Notebook Instance Lifecycle Config does not exist.)",
      ),
    ),
    NotebookInstance: named("NotebookInstance", {
      ...missing("RecordNotFound"),
      states: inService("NotebookInstanceStatus", "Pending"),
      aliases: { SecurityGroups: "SecurityGroupIds", NotebookInstanceLifecycleConfigName: "LifecycleConfigName" },
      show: (item: Item) =>
        item.stopped && item.NotebookInstanceStatus === "InService" ? { NotebookInstanceStatus: "Stopped" } : {},
      operations: {
        StopNotebookInstance: { verb: "update", store: () => ({ stopped: true }) },
        StartNotebookInstance: whileStopped("update", () => ({ stopped: false })),
        UpdateNotebookInstance: whileStopped("update", disassociated),
        DeleteNotebookInstance: whileStopped("delete"),
      },
    }),
    Project: named("Project", {
      ...missing("Project arn does not exist."),
      generated: { ProjectId: "p-{id}" },
      states: {
        at: "ProjectStatus",
        creating: "CreateInProgress",
        ready: "CreateCompleted",
        updating: "UpdateInProgress",
        deleting: "DeleteInProgress",
        deleted: "DeleteCompleted",
      },
      store: (
        { TemplateProviders }: sdk.CreateProjectInput,
        { TemplateProvidersToUpdate: sent }: sdk.UpdateProjectInput,
      ) =>
        sent && {
          TemplateProviders: TemplateProviders?.map((each, index) => ({
            CfnTemplateProvider: { ...each.CfnTemplateProvider, ...sent[index]?.CfnTemplateProvider },
          })),
        },
      show: ({ TemplateProviders }: sdk.CreateProjectInput) => ({
        TemplateProviderDetails: templateDetails(TemplateProviders),
      }),
      operations: {
        UpdateProject: merging(["ServiceCatalogProvisioningDetails", "ServiceCatalogProvisioningUpdateDetails"]),
      },
    }),
  },
} satisfies ServiceDescription;
