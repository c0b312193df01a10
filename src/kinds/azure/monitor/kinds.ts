import { asoKinds } from "moorline";

export default asoKinds("monitor", { Account: { lasting: true } });
