import { arm, asoKinds } from "moorline";

const { each, FIXED } = arm;

export default asoKinds("databasewatcher", {
  SharedPrivateLink: { fields: each(["groupId", "privateLinkResourceReference"], FIXED) },
});
