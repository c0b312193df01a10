import type {
  CreatePackageGroupRequest,
  PackageGroupDescription,
  PackageGroupOriginRestriction,
} from "@aws-sdk/client-codeartifact";
import { goesWith, needed, parseArn } from "moorline";
import { codeartifact } from "./service.ts";

/** The group that every domain has. */
const ROOT = "/*";

interface Status extends Omit<PackageGroupDescription, "originConfiguration"> {
  /** How versions of the group's packages may enter a repository. */
  originConfiguration?: {
    /** The restriction of each origin. */
    restrictions?: Record<string, PackageGroupOriginRestriction>;
  };
}

type Key = "domain" | "domainOwner" | "packageGroup";

export default codeartifact.resource<CreatePackageGroupRequest, Status, Key>("PackageGroup", {
  description: "The packages of an AWS CodeArtifact domain that match a pattern.",
  id: {
    key: ["domain", "domainOwner", "packageGroup"],
    fromSpec: ({ account }, { domain, domainOwner = account, packageGroup }) =>
      domain && packageGroup ? { domain, domainOwner, packageGroup } : undefined,
    fromStatus({ arn = "", status: { domainName: domain }, spec: { packageGroup } }) {
      const domainOwner = parseArn(arn)?.account;
      return domain && domainOwner && packageGroup ? { domain, domainOwner, packageGroup } : undefined;
    },
    fromAdoption: ({ account }, fields, spec) => ({
      domain: needed(fields.domain ?? spec.domain, "domain"),
      domainOwner: fields.domainOwner ?? spec.domainOwner ?? account,
      packageGroup: needed(fields.pattern ?? spec.packageGroup, "pattern"),
    }),
  },
  fields: {
    domain: { dependsOn: goesWith("codeartifact", "Domain") },
    packageGroup: { name: "pattern" },
    contactInfo: { default: "" },
    description: { default: "" },
  },

  create: { op: "createPackageGroup", at: "packageGroup", uid: "createdTime" },
  read: {
    op: "describePackageGroup",
    at: "packageGroup",
    arn: "arn",
    uid: "createdTime",
    map: ({ pattern }) => (pattern === ROOT ? { undeletable: "The root package group goes only with its domain" } : {}),
  },
  update: [{ op: "updatePackageGroup", fields: ["contactInfo", "description"], send: "all" }],
  delete: "deletePackageGroup",
  list: {
    op: "listPackageGroups",
    at: "packageGroups",
    within: { op: "listDomains", at: "domains", name: "name", as: "domain" },
    fields: ({ pattern = "", domainOwner = "" }, domain) => ({ pattern, domain, domainOwner }),
    managedBy: ({ pattern }) => (pattern === ROOT ? "CodeArtifact" : undefined),
  },
});
