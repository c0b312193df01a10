import { type ArmKeys, asoKinds } from "moorline";

const kubeconfig: Omit<ArmKeys, "action"> = {
  names: ["adminCredentials"],
  fromReply: (reply) => ({ adminCredentials: reply.kubeconfig }),
};

export default asoKinds("redhatopenshift", {
  HcpOpenShiftCluster: {
    lasting: true,
    exports: { keys: { ...kubeconfig, action: "requestAdminCredential", expiresAt: "expirationTimestamp" } },
  },
  OpenShiftCluster: {
    lasting: true,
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
