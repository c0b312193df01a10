import { awsService, linkRoleOf, passRoleTo, SECOND } from "moorline";

export const ecs = awsService({
  name: "ecs",
  sdk: () => import("@aws-sdk/client-ecs"),
  lag: 30 * SECOND,
  partialItems: true,
  errors: {
    // A listener forwards to the target group only once its load balancer is active, which takes minutes.
    transient: [
      /Unable to assume the service linked role/,
      /is still Draining/i,
      /cannot be stopped while/,
      /does not have an associated load balancer/,
    ],
    // A new role may not have propagated.
    ambiguous: [/verify that the ECS service role/, /unable to assume/i],
    terminal: [
      "InvalidParameterException",
      "PlatformTaskDefinitionIncompatibilityException",
      "PlatformUnknownException",
    ],
  },
  tags: { add: "tagResource", remove: "untagResource" },
  permissions: {
    implied: [
      passRoleTo("ecs", "ecs-tasks"),
      linkRoleOf(["ecs"], "The first cluster of an account makes the service's role"),
    ],
    leftOut: "A cluster that names a new Service Connect namespace needs servicediscovery:CreateHttpNamespace.",
  },
});

/** ECS takes the name of a Cloud Map namespace, and shows its ARN. */
export const NAMESPACE_RULES = {
  mayBecome: (declared: unknown, observed: unknown): boolean =>
    /^(?!arn:)./.test(String(declared ?? "")) && String(observed).startsWith("arn:"),
};

/** The options of some drivers, such as Splunk's and CIFS's, hold a token or a password. */
export const DRIVER_OPTIONS = {
  sensitive: (options: unknown): boolean => /token|passw|secret|api_?key/i.test(JSON.stringify(options)),
};

export const STRATEGY_RULES = { members: { base: { default: 0 }, weight: { default: 0 } } };

/** Lays each wanted item over what `keep` takes from the live item of its key: the members for which the spec has no field. */
export function withKept<Item>(
  wanted: Item[] | undefined,
  live: Item[] | undefined,
  key: keyof Item,
  keep: (live: Item) => Partial<Item>,
): Item[] | undefined {
  return wanted?.map((item) => {
    const earlier = live?.find((other) => other[key] === item[key]);
    return { ...(earlier && keep(earlier)), ...item };
  });
}
