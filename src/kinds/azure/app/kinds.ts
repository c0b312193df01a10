import { asoKinds, type KindFacts } from "moorline";

const IN_ENVIRONMENT: KindFacts = { errors: { transient: ["ManagedEnvironmentNotProvisioned"] } };

export default asoKinds("app", {
  ContainerApp: IN_ENVIRONMENT,
  Job: IN_ENVIRONMENT,
  ManagedEnvironment: { fields: { workloadProfiles: { extendedBy: { key: "name", values: ["Consumption"] } } } },
});
