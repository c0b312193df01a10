import { asoKinds } from "moorline";

export default asoKinds("cognitiveservices", {
  Account: { lasting: true, exports: { keys: { action: "listKeys", names: ["key1", "key2"] } } },
});
