import { asoKinds } from "moorline";

export default asoKinds("eventgrid", {
  Topic: { exports: { keys: { action: "listKeys", names: ["key1", "key2"] } } },
});
