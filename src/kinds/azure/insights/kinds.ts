import { arm, asoKinds } from "moorline";

const { UNSHOWN } = arm;

export default asoKinds("insights", {
  Component: { lasting: true },
  DataCollectionRule: { errors: { transient: ["WorkspaceNotFound"] } },
  ScheduledQueryRule: {
    errors: { transient: [{ code: "BadRequest", message: /does not exist|insufficient access/ }] },
  },
  Workbook: { fields: { serializedData: UNSHOWN } },
});
