import { arm, asoKinds } from "moorline";

export default asoKinds("quota", {
  // A quota lies at a provider's location, and within no resource.
  Quota: { fields: { properties: arm.PROTECTS }, importing: arm.attachedTo() },
});
