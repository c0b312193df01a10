import { arm, asoKinds, type FieldFacts, type JsonObject } from "moorline";

const {
  attachedTo,
  each,
  hasValue,
  isUrlWithPassword,
  leftOutWith,
  OFF,
  ON,
  oneOf,
  PROTECTS,
  UNSHOWN,
  within,
  withoutProperties,
} = arm;

const importing = attachedTo(
  "Microsoft.ContainerService/managedClusters",
  "Microsoft.Kubernetes/connectedClusters",
  "Microsoft.HybridContainerService/provisionedClusters",
);

/** A configuration has the one source that `sourceKind` names. */
function source(name: string): FieldFacts {
  return {
    [name]: { leftOutWhen: (declared) => declared.sourceKind !== undefined && !hasValue(declared, "sourceKind", name) },
    [`${name}.url`]: { ...PROTECTS, sensitive: isUrlWithPassword },
  };
}

/** A reply has the protected settings with empty values, which a PUT would store. */
function writable(reply: JsonObject): JsonObject {
  return withoutProperties(reply, "configurationProtectedSettings");
}

export default asoKinds("kubernetesconfiguration", {
  Extension: {
    fields: {
      ...each(["extensionType", "releaseTrain"], PROTECTS),
      autoUpgradeMinorVersion: ON,
      "identity.type": UNSHOWN,
      version: leftOutWith("autoUpgradeMinorVersion", true),
    },
    writable,
    importing,
  },
  FluxConfiguration: {
    fields: {
      ...source("azureBlob"),
      ...source("bucket"),
      ...source("gitRepository"),
      ...source("ociRepository"),
      // With no reference, Flux would apply the default branch or the latest tag.
      ...within("gitRepository.repositoryRef.", oneOf("branch", "commit", "semver", "tag")),
      ...within("ociRepository.repositoryRef.", oneOf("digest", "semver", "tag")),
      ...each(["azureBlob.containerName", "bucket.bucketName"], PROTECTS),
      // Flux may prune all that a kustomization has applied.
      ...each(["kustomizations", "namespace"], PROTECTS),
      "kustomizations.wait": { satisfiedBy: undefined },
      suspend: OFF,
    },
    writable,
    importing,
  },
});
