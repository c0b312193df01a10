import { arm, asoKinds } from "moorline";

const { FIXED, WORD } = arm;

export default asoKinds("resources", {
  ResourceGroup: {
    description: "An Azure resource group. Deleting it deletes all that it holds.",
    statesResets: true,
    fields: { managedBy: { ...WORD, ...FIXED } },
  },
});
