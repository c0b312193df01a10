import { arm, asoKinds } from "moorline";

const { itemWith } = arm;

export default asoKinds("search", {
  SearchService: {
    lasting: true,
    exports: {
      keys: [
        {
          action: "listAdminKeys",
          names: ["adminPrimaryKey", "adminSecondaryKey"],
          fromReply: ({ primaryKey, secondaryKey }) => ({
            adminPrimaryKey: primaryKey,
            adminSecondaryKey: secondaryKey,
          }),
        },
        // The query key that comes with the service has no name.
        {
          action: "listQueryKeys",
          paged: true,
          names: ["queryKey"],
          fromReply: ({ value }) => ({ queryKey: itemWith(value, "name", "").key }),
        },
      ],
    },
  },
});
