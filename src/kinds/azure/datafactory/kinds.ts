import { arm, asoKinds } from "moorline";

const { PROTECTS } = arm;

export default asoKinds("datafactory", {
  // A factory's identity has no type `None` to go back to.
  Factory: { lasting: true, fields: { "identity.type": { ...PROTECTS, loweredBy: "another type" } } },
});
