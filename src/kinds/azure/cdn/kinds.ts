import { asoKinds, type KindFacts } from "moorline";

const NEEDS_ORIGIN: KindFacts = {
  errors: {
    transient: [
      { code: "BadRequest", message: /originGroup is created successfully|at least one enabled origin is created/ },
    ],
  },
};

export default asoKinds("cdn", {
  AfdCustomDomain: { errors: { transient: [{ code: "BadRequest", message: /still associated with a route/ }] } },
  Route: NEEDS_ORIGIN,
  Rule: NEEDS_ORIGIN,
  SecurityPolicy: {
    errors: {
      transient: [
        { code: "BadRequest", message: /is not associated with the AFDX profile|invalid provisioning state/ },
      ],
    },
  },
});
