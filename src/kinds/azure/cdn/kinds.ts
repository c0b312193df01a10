import { arm, asoKinds, type KindFacts } from "moorline";

const { each, ON, ORDERED, PROTECTS, RESETS, yieldsTo } = arm;

const NEEDS_ORIGIN: KindFacts = {
  errors: {
    transient: [
      { code: "BadRequest", message: /originGroup is created successfully|at least one enabled origin is created/ },
    ],
  },
};

export default asoKinds("cdn", {
  AfdCustomDomain: {
    fields: { hostName: PROTECTS, "tlsSettings.secret": { supersededBy: ["tlsSettings.certificateType"] } },
    errors: { transient: [{ code: "BadRequest", message: /still associated with a route/ }] },
  },
  // Its host name has a hash that Azure chooses.
  AfdEndpoint: { lasting: true },
  AfdOrigin: { fields: { enforceCertificateNameCheck: ON, hostName: PROTECTS } },
  AfdOriginGroup: { fields: { healthProbeSettings: PROTECTS } },
  ProfilesEndpoint: {
    fields: {
      // Without `originPath`, all of the origin would be served.
      ...each(["defaultOriginGroup", "originGroups", "originPath", "origins", "queryStringCachingBehavior"], PROTECTS),
      ...each(["isHttpAllowed", "isHttpsAllowed"], ON),
      "deliveryPolicy.rules.actions": ORDERED,
    },
  },
  Route: {
    ...NEEDS_ORIGIN,
    fields: {
      ...each(["originGroup", "originPath", "patternsToMatch"], PROTECTS),
      // A route caches for as long as it has this object.
      cacheConfiguration: { ...RESETS, atomic: true },
      ruleSets: ORDERED,
    },
  },
  Rule: { ...NEEDS_ORIGIN, fields: { actions: { ...ORDERED, ...PROTECTS }, order: PROTECTS } },
  Secret: {
    fields: {
      "parameters.customerCertificate.secretVersion": yieldsTo("parameters.customerCertificate.useLatestVersion"),
    },
  },
  SecurityPolicy: {
    errors: {
      transient: [
        { code: "BadRequest", message: /is not associated with the AFDX profile|invalid provisioning state/ },
      ],
    },
  },
});
