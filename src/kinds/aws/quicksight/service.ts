import type { QuickSight, ResourcePermission } from "@aws-sdk/client-quicksight";
import {
  awsService,
  differenceOf,
  type IdData,
  isEmpty,
  itemsKeyedBy,
  type Json,
  nameMatching,
  parseArn,
  passRoleTo,
  SECOND,
  unlessEmpty,
  uses,
} from "moorline";

export const quicksight = awsService({
  name: "quicksight",
  sdk: () => import("@aws-sdk/client-quicksight"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  errors: {
    absent: ["ResourceNotFoundException"],
    terminal: ["InvalidParameterValueException", "InvalidDataSetParameterValueException"],
  },
  tags: { list: { op: "listTagsForResource", at: "Tags" }, add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("quicksight"),
      {
        name: "Sources",
        actions: ["quicksight:DescribeTemplate", "quicksight:PassDataSet", "quicksight:PassDataSource"],
        reason: "A resource is made from the templates, data sets and data sources that it names",
      },
    ],
    leftOut:
      "folderARNs needs quicksight:CreateFolderMembership, and credentials.secretARN needs secretsmanager:GetSecretValue.",
  },
});

/** The rules of the fields that all kinds have. */
export const COMMON = {
  FolderArns: { writeOnly: true, immutable: true },
  Permissions: { members: { Actions: { unordered: true } } },
};

/** The rules of the fields from which an analysis or a dashboard is built. No read returns them. */
export const FROM_TEMPLATE = {
  Parameters: { writeOnly: true },
  SourceEntity: { writeOnly: true },
  "SourceEntity.SourceTemplate.DataSetReferences.DataSetArn": {
    dependsOn: uses("quicksight", "DataSet", nameMatching(/^dataset\/(.+)$/)),
  },
  ValidationStrategy: { writeOnly: "request-only" },
} as const;

export const ITEMS = itemsKeyedBy("Id", "Name");

export const STATES = {
  ready: ["CREATION_SUCCESSFUL", "UPDATE_SUCCESSFUL"],
  failed: ["CREATION_FAILED", "UPDATE_FAILED"],
};

type Id<Member extends string> = Record<"AwsAccountId" | Member, string>;

/** Every call names the account, which an ARN has outside its resource part. */
export function idBy<Member extends string>(
  member: Member,
): IdData<QuickSight, Partial<Id<Member>>, object, Id<Member>> {
  return {
    key: ["AwsAccountId", member],
    fromStatus({ arn = "" }) {
      const { account, resource } = parseArn(arn) ?? {};
      return resource ? ({ AwsAccountId: account, [member]: resource.split("/")[1] } as Id<Member>) : undefined;
    },
  };
}

/** The members of a request that turns the present permissions into the wanted ones. */
export function permissionChanges(
  wanted: ResourcePermission[] = [],
  present: ResourcePermission[] = [],
): { GrantPermissions?: ResourcePermission[]; RevokePermissions?: ResourcePermission[] } {
  const lackedBy = (others: ResourcePermission[], { Principal, Actions }: ResourcePermission): string[] => {
    const held = others.flatMap((other) => (other.Principal === Principal ? (other.Actions ?? []) : []));
    return differenceOf(Actions, held).added;
  };
  const revoked = present.map((each) => ({ ...each, Actions: lackedBy(wanted, each) }));
  return {
    // QuickSight takes only whole sets of actions in a grant.
    GrantPermissions: unlessEmpty(wanted.filter((each) => lackedBy(present, each).length > 0)),
    RevokePermissions: unlessEmpty(revoked.filter(({ Actions }) => Actions.length > 0)),
  };
}

/** Leaves out the empty lists, maps and strings, which QuickSight refuses. `PhysicalTableMap` is required even then. */
export function withoutEmpty<Request extends object>(request: Request): Request {
  const kept = Object.entries(request).filter(
    ([name, value]) => name === "PhysicalTableMap" || !isEmpty(value as Json),
  );
  return Object.fromEntries(kept) as Request;
}

/** A request with those of the named members that are not empty. */
export function requestOf<Values extends object, Name extends keyof Values>(
  values: Values,
  names: readonly Name[],
): Pick<Values, Name> {
  return withoutEmpty(Object.fromEntries(names.map((name) => [name, values[name]]))) as Pick<Values, Name>;
}
