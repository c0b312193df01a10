import { type ArmKeys, arm, asoKinds } from "moorline";

const { each, ON, oneOf, PROTECTS, within, withoutProperties } = arm;

const kubeconfig: Omit<ArmKeys, "action"> = {
  names: ["adminCredentials"],
  fromReply: (reply) => ({ adminCredentials: reply.kubeconfig }),
};

export default asoKinds("redhatopenshift", {
  HcpOpenShiftCluster: {
    lasting: true,
    fields: within("properties.", {
      ...each(
        ["api.visibility", "dns", "imageDigestMirrors", "nodeDrainTimeoutMinutes", "platform.managedResourceGroup"],
        PROTECTS,
      ),
      "imageDigestMirrors.mirrors": { unordered: false },
    }),
    exports: { keys: { ...kubeconfig, action: "requestAdminCredential", expiresAt: "expirationTimestamp" } },
  },
  HcpOpenShiftClustersExternalAuth: { fields: each(["properties.claim", "properties.issuer"], PROTECTS) },
  HcpOpenShiftClustersNodePool: {
    fields: {
      ...oneOf("properties.autoScaling", "properties.replicas"),
      "properties.autoRepair": ON,
      "properties.nodeDrainTimeoutMinutes": PROTECTS,
    },
  },
  OpenShiftCluster: {
    lasting: true,
    writable: (reply) =>
      withoutProperties(reply, "workerProfilesStatus", "networkProfile.loadBalancerProfile.effectiveOutboundIps"),
    exports: {
      keys: [
        { ...kubeconfig, action: "listAdminCredentials" },
        {
          action: "listCredentials",
          names: ["username", "password"],
          fromReply: (reply) => ({ username: reply.kubeadminUsername, password: reply.kubeadminPassword }),
        },
      ],
    },
  },
});
