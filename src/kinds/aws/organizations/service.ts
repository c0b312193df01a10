import { awsService, linkRoleOf, SECOND } from "moorline";

export const organizations = awsService({
  name: "organizations",
  sdk: () => import("@aws-sdk/client-organizations"),
  global: true,
  lag: 10 * SECOND,
  errors: {
    absent: ["AccountNotFoundException", "OrganizationalUnitNotFoundException", "TargetNotFoundException"],
    terminal: ["DuplicateOrganizationalUnitException", "InvalidInputException"],
  },
  tags: {
    idAs: "ResourceId",
    list: { op: "listTagsForResource", at: "Tags" },
    add: "tagResource",
    remove: "untagResource",
  },
  permissions: { implied: [linkRoleOf(["organizations"], "A new account gets the role of Organizations")] },
});
