import { arm, asoKinds } from "moorline";

const { attachedTo, UNSHOWN } = arm;

const importing = attachedTo(
  "Microsoft.ContainerService/managedClusters",
  "Microsoft.Kubernetes/connectedClusters",
  "Microsoft.HybridContainerService/provisionedClusters",
);

export default asoKinds("kubernetesconfiguration", {
  Extension: { fields: { "identity.type": UNSHOWN }, importing },
  FluxConfiguration: { importing },
});
