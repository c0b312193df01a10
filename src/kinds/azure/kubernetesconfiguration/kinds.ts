import { arm, asoKinds } from "moorline";

const { UNSHOWN } = arm;

export default asoKinds("kubernetesconfiguration", {
  Extension: { fields: { "identity.type": UNSHOWN } },
});
