import { asoKinds } from "moorline";

export default asoKinds("datafactory");
