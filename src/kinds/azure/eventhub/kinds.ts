import { arm, asoKinds } from "moorline";

const { accessKeys } = arm;

export default asoKinds("eventhub", {
  Namespace: { exports: { keys: accessKeys("authorizationRules/RootManageSharedAccessKey/listKeys") } },
  NamespacesAuthorizationRule: { exports: { keys: accessKeys() } },
  NamespacesEventhub: { lasting: true },
  NamespacesEventhubsAuthorizationRule: { exports: { keys: accessKeys() } },
});
