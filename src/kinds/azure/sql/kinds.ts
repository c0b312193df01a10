import { arm, asoKinds, type KindFacts } from "moorline";

const ASSESSMENT: KindFacts = {
  fields: { storageContainerPath: { normalize: (url) => String(url).replace(/\/$/, "") } },
};

export default asoKinds("sql", {
  Server: { lasting: true, errors: { terminal: ["PasswordNotComplex"] } },
  ServersDatabase: { lasting: true, importing: arm.exceptBuiltIn("master") },
  ServersDatabasesVulnerabilityAssessment: ASSESSMENT,
  ServersVulnerabilityAssessment: { ...ASSESSMENT, errors: { transient: ["VulnerabilityAssessmentADSIsDisabled"] } },
});
