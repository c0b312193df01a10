import { arm, asoKinds } from "moorline";

const { accessKeys, each, UNSHOWN } = arm;

export default asoKinds("notificationhubs", {
  Namespace: {
    fields: { "sku.capacity": UNSHOWN },
    exports: { keys: accessKeys("authorizationRules/RootManageSharedAccessKey/listKeys") },
  },
  NotificationHub: {
    fields: each(["sku.capacity", "sku.family", "sku.name", "sku.size", "sku.tier"], UNSHOWN),
    exports: { keys: accessKeys("authorizationRules/DefaultFullSharedAccessSignature/listKeys") },
  },
});
