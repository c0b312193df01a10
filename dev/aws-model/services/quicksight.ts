import type {
  CreateDashboardRequest,
  DeleteAnalysisRequest,
  DescribeDashboardRequest,
  ResourcePermission,
  UpdateDashboardPermissionsRequest,
  UpdateDashboardPublishedVersionRequest,
} from "@aws-sdk/client-quicksight";
import {
  type OperationDescription,
  Refusal,
  type ResourceDescription,
  type ServiceDescription,
} from "../description.ts";

type Grants = ResourcePermission[];

function granted(present: Grants = [], grants: Grants = [], revocations: Grants = []): Grants {
  const actionsOf = (list: Grants, principal?: string) =>
    list.flatMap(({ Principal, Actions = [] }) => (Principal === principal ? Actions : []));
  const all = [...present, ...grants];
  return [...new Set(all.map(({ Principal }) => Principal))]
    .map((Principal) => ({
      Principal,
      Actions: [...new Set(actionsOf(all, Principal))].filter(
        (each) => !actionsOf(revocations, Principal).includes(each),
      ),
    }))
    .filter(({ Actions }) => Actions.length > 0);
}

const UPDATE_PERMISSIONS: OperationDescription = {
  verb: "update",
  immediate: true,
  store: (
    { Permissions, LinkSharingConfiguration: link }: CreateDashboardRequest,
    input: UpdateDashboardPermissionsRequest,
  ) => ({
    Permissions: granted(Permissions, input.GrantPermissions, input.RevokePermissions),
    LinkSharingConfiguration: {
      Permissions: granted(link?.Permissions, input.GrantLinkPermissions, input.RevokeLinkPermissions),
    },
  }),
};

const STATES = {
  at: "Status",
  creating: "CREATION_IN_PROGRESS",
  ready: "CREATION_SUCCESSFUL",
  updating: "UPDATE_IN_PROGRESS",
};

function resource(noun: string, { operations, ...rest }: Partial<ResourceDescription>): ResourceDescription {
  return {
    key: ["AwsAccountId", `${noun}Id`],
    generated: { Arn: `arn:${noun.toLowerCase()}/{${noun}Id}`, CreatedTime: "{now}" },
    operations: {
      [`Update${noun}`]: { verb: "update", replaces: true },
      [`Describe${noun}Permissions`]: "read",
      [`Update${noun}Permissions`]: UPDATE_PERMISSIONS,
      ...operations,
    },
    ...rest,
  };
}

interface Versioned extends CreateDashboardRequest {
  Arn: string;
  versions: Partial<CreateDashboardRequest>[];
  published: number;
}

function addVersion({ Arn, versions = [], published = 1 }: Versioned, input: CreateDashboardRequest) {
  if (!input.SourceEntity === !input.Definition)
    throw new Refusal("InvalidParameterValueException", "Give either a SourceEntity or a Definition");
  return { versions: [...versions, input], published, VersionArn: `${Arn}/version/${versions.length + 1}` };
}

function showVersion({ Arn, versions, published }: Versioned, { VersionNumber = published }: DescribeDashboardRequest) {
  const { ThemeArn, VersionDescription: Description, DashboardPublishOptions } = versions[VersionNumber - 1] ?? {};
  const Version = {
    Arn: `${Arn}/version/${VersionNumber}`,
    VersionNumber,
    Status: STATES.ready,
    ThemeArn,
    Description,
  };
  return { Version, DashboardPublishOptions, ...showDefinition() };
}

function showDefinition() {
  return { Definition: { DataSetIdentifierDeclarations: [] } };
}

function unlessPurged({ ForceDeleteWithoutRecovery }: DeleteAnalysisRequest): undefined {
  if (ForceDeleteWithoutRecovery) throw new Refusal("ResourceNotFoundException", "The analysis was not found");
}

export default {
  errors: { exists: "ResourceExistsException" },
  resources: {
    DataSource: resource("DataSource", { states: STATES }),
    DataSet: resource("DataSet", {}),
    Analysis: resource("Analysis", {
      states: { ...STATES, deleted: "DELETED" },
      operations: {
        ListAnalyses: "list",
        DeleteAnalysis: { verb: "delete", immediate: true },
        DescribeAnalysis: { verb: "read", show: unlessPurged },
        DescribeAnalysisDefinition: { verb: "read", show: showDefinition },
      },
    }),
    Dashboard: resource("Dashboard", {
      operations: {
        CreateDashboard: { verb: "create", store: addVersion },
        UpdateDashboard: { verb: "update", store: addVersion },
        DescribeDashboard: { verb: "read", show: showVersion },
        DescribeDashboardDefinition: { verb: "read", show: showVersion },
        UpdateDashboardLinks: "update",
        UpdateDashboardPublishedVersion: {
          verb: "update",
          store: (_item, { VersionNumber }: UpdateDashboardPublishedVersionRequest) => ({ published: VersionNumber }),
        },
      },
    }),
  },
} satisfies ServiceDescription;
