import { arm, asoKinds } from "moorline";

const { subscriptionOf } = arm;

export default asoKinds("managedidentity", {
  UserAssignedIdentity: {
    statesResets: true,
    exports: {
      secrets: {
        clientId: "clientId",
        principalId: "principalId",
        tenantId: "tenantId",
        subscriptionId: ({ id }) => subscriptionOf(String(id)),
      },
    },
  },
  FederatedIdentityCredential: { statesResets: true },
});
