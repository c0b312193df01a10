import { asoKinds } from "moorline";

export default asoKinds("synapse", {
  Workspace: { lasting: true },
});
