import { asoKinds } from "moorline";

export default asoKinds("network.frontdoor");
