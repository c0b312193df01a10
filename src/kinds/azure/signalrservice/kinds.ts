import { arm, asoKinds } from "moorline";

const { accessKeys } = arm;

export default asoKinds("signalrservice", {
  SignalR: { exports: { keys: accessKeys() } },
});
