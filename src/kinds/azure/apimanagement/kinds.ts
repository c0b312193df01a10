import {
  type ArmAddress,
  type ArmApi,
  type ArmRules,
  arm,
  asoKinds,
  CloudError,
  type Deletion,
  type Operation,
} from "moorline";
import { backend, definition, namedValue, policy } from "./apis.ts";
import { service } from "./service.ts";

const { consent, each, leftOutWith, lowerCase, OFF, ON, PROTECTS, RESETS, UNSHOWN, yieldsTo } = arm;

const KEYS = ["primaryKey", "secondaryKey"];

/** Azure refuses these on a product that needs no subscription. */
const OF_SUBSCRIPTIONS: ArmRules = leftOutWith("subscriptionRequired", false);

export default asoKinds("apimanagement", {
  Api: definition,
  ApiPolicy: policy,
  // It holds the tokens that a user has consented to.
  AuthorizationProvidersAuthorization: { lasting: true },
  Backend: backend,
  Certificate: { fields: { keyVault: yieldsTo("data") } },
  Group: { fields: { type: PROTECTS } },
  Logger: { fields: { isBuffered: ON } },
  NamedValue: namedValue,
  Policy: policy,
  PolicyFragment: policy,
  Product: {
    fields: {
      ...each(["approvalRequired", "subscriptionsLimit"], { ...OF_SUBSCRIPTIONS, ...PROTECTS }),
      subscriptionRequired: ON,
    },
    options: {
      "delete-subscriptions": consent(
        "Deleting the product also deletes its subscriptions, and so revokes their keys.",
      ),
    },
    delete: deleteProduct,
  },
  ProductPolicy: policy,
  Service: service,
  ServiceGateway: {
    exports: {
      keys: {
        action: "listKeys",
        names: KEYS,
        fromReply: ({ primary, secondary }) => ({ primaryKey: primary, secondaryKey: secondary }),
      },
    },
  },
  ServiceGatewayApi: { fields: { provisioningState: UNSHOWN } },
  ServiceGatewayHostnameConfiguration: { fields: each(["tls10Enabled", "tls11Enabled"], { ...OFF, ...RESETS }) },
  Subscription: {
    // Its keys are in the hands of the API's clients.
    lasting: true,
    fields: {
      allowTracing: { ...OFF, ...RESETS },
      // Azure puts the id of the service before a scope such as `/apis`.
      scope: {
        normalize: (scope) => lowerCase(scope).replace(/^.*\/providers\/microsoft\.apimanagement\/service\/[^/]+/, ""),
      },
    },
    exports: { keys: { action: "listSecrets", names: KEYS } },
  },
  User: { fields: { ...each(["appType", "confirmation"], UNSHOWN), identities: PROTECTS } },
});

/** Without consent, Azure refuses to delete a product that has subscriptions. */
async function deleteProduct(api: ArmApi, product: ArmAddress, { options }: Deletion): Promise<Operation | undefined> {
  const query = { deleteSubscriptions: String(options["delete-subscriptions"] === "true") };
  return api.delete({ ...product, query }, "*").catch((error: unknown) => {
    if (!(error instanceof CloudError) || error.facts.status !== 400) throw error;
    const remedy = 'To delete its subscriptions with it, set apimanagement.azure.com/delete-subscriptions: "true"';
    throw new CloudError({ ...error.facts, remedy });
  });
}
