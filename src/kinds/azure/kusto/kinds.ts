import { arm, asoKinds } from "moorline";

const { SETTLED } = arm;

export default asoKinds("kusto", {
  Cluster: { lasting: true },
  // A stopped cluster does not answer for its databases.
  Database: { lasting: true, ownerWritableIn: { ...SETTLED, reads: true } },
});
