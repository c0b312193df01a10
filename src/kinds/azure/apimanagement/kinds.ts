import {
  type ArmAddress,
  type ArmApi,
  arm,
  asoKinds,
  CloudError,
  type Deletion,
  type KindFacts,
  type Operation,
} from "moorline";

const { consent, lowerCase, UNSHOWN } = arm;

const KEYS = ["primaryKey", "secondaryKey"];

/** Azure indents a policy's XML anew. */
const POLICY: KindFacts = {
  fields: {
    value: {
      normalize: (xml) =>
        String(xml)
          .replace(/>\s+</g, "><")
          .replace(/(?<!\s)\s+\/>/g, "/>")
          .trim(),
    },
  },
};

export default asoKinds("apimanagement", {
  Api: { fields: { path: { normalize: (path) => String(path).replace(/^\/|\/$/g, "") }, type: UNSHOWN } },
  ApiPolicy: POLICY,
  Policy: POLICY,
  PolicyFragment: POLICY,
  Product: {
    options: {
      "delete-subscriptions": consent(
        "Deleting the product also deletes its subscriptions, and so revokes their keys.",
      ),
    },
    delete: deleteProduct,
  },
  ProductPolicy: POLICY,
  Service: { lasting: true },
  ServiceGateway: {
    exports: {
      keys: {
        action: "listKeys",
        names: KEYS,
        fromReply: ({ primary, secondary }) => ({ primaryKey: primary, secondaryKey: secondary }),
      },
    },
  },
  Subscription: {
    // Azure puts the id of the service before a scope such as `/apis`.
    fields: {
      scope: {
        normalize: (scope) => lowerCase(scope).replace(/^.*\/providers\/microsoft\.apimanagement\/service\/[^/]+/, ""),
      },
    },
    exports: { keys: { action: "listSecrets", names: KEYS } },
  },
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
