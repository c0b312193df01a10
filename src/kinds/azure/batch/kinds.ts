import { arm, asoKinds } from "moorline";

const { each, RESETS } = arm;

export default asoKinds("batch", {
  BatchAccount: {
    lasting: true,
    fields: each(["networkProfile.accountAccess.ipRules", "networkProfile.nodeManagementAccess.ipRules"], RESETS),
  },
});
