import { asoKinds } from "moorline";

export default asoKinds("containerregistry", {
  Registry: { lasting: true },
});
