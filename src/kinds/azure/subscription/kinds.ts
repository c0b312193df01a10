import {
  type ArmAddress,
  type ArmApi,
  arm,
  asoKinds,
  type Deletion,
  getPath,
  type JsonObject,
  nonEmptyString,
  type Operation,
} from "moorline";

const { consent, each, FIXED, PROTECTS, UNSHOWN } = arm;

const CANCEL = "cancel-subscription";

export default asoKinds("subscription", {
  Alias: {
    description: "Names a subscription, which it may create. Deleting it cancels that subscription.",
    fields: {
      ...each(["properties.billingScope", "properties.displayName", "properties.workload"], UNSHOWN),
      properties: PROTECTS,
      // It says which subscription a deletion cancels.
      "properties.subscriptionId": FIXED,
    },
    lasting: true,
    options: { [CANCEL]: consent("Deleting the alias cancels its subscription, and so ends all that is in it.") },
    withoutConsent: (options) =>
      options[CANCEL] === "true"
        ? undefined
        : {
            cause: "deleting an alias cancels its subscription",
            remedy: `To cancel it, set subscription.azure.com/${CANCEL}: "true"`,
          },
    childScope: subscriptionIn,
    delete: cancelAndDelete,
  },
});

function subscriptionIn(status: JsonObject): string | undefined {
  const id = nonEmptyString(getPath(status, "properties.subscriptionId"));
  return id && `/subscriptions/${id}`;
}

/** The alias goes last, since only it tells which subscription to cancel. */
async function cancelAndDelete(api: ArmApi, alias: ArmAddress, { status }: Deletion): Promise<Operation | undefined> {
  const subscription = subscriptionIn(status);
  if (subscription)
    await api.post({ path: `${subscription}/providers/Microsoft.Subscription/cancel`, apiVersion: "2021-10-01" });
  return api.delete(alias);
}
