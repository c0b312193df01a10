import { asoKinds } from "moorline";

export default asoKinds("databasewatcher");
