import { awsService, linkRoleOf, SECOND } from "moorline";

export const elbv2 = awsService({
  name: "elbv2",
  actionPrefix: "elasticloadbalancing",
  sdk: () => import("@aws-sdk/client-elastic-load-balancing-v2"),
  lag: 10 * SECOND,
  partialItems: true,
  errors: {
    // A new subnet, group or instance may not be visible yet, and a bucket may be about to get its policy.
    ambiguous: ["InvalidSecurityGroup", "InvalidSubnet", "InvalidTarget", /Access Denied for bucket/],
    terminal: [
      "ALPNPolicyNotFound",
      "DuplicateLoadBalancerName",
      "DuplicateTargetGroupName",
      "IncompatibleProtocols",
      "InvalidConfigurationRequest",
      "InvalidLoadBalancerAction",
      "InvalidScheme",
      "SSLPolicyNotFound",
      "UnsupportedProtocol",
    ],
  },
  tags: {
    arnAs: "ResourceArns",
    list: { op: "describeTags", at: "TagDescriptions.0.Tags" },
    add: "addTags",
    remove: "removeTags",
  },
  permissions: {
    implied: [
      linkRoleOf(["elasticloadbalancing"], "The first load balancer of an account makes the service's role"),
      {
        name: "Network",
        actions: [
          "ec2:DescribeAccountAttributes",
          "ec2:DescribeAddresses",
          "ec2:DescribeInstances",
          "ec2:DescribeInternetGateways",
          "ec2:DescribeSecurityGroups",
          "ec2:DescribeSubnets",
          "ec2:DescribeVpcs",
        ],
        reason: "Elastic Load Balancing checks the network in its caller's name",
      },
    ],
    leftOut: "An action that authenticates with Cognito needs cognito-idp:DescribeUserPoolClient.",
  },
});

/** Captures the name in the ARN of a load balancer or a target group, which ends in a random part. */
export const NAME_IN_ARN = /([^/]+)\/[^/]+$/;

export function idInArn({ arn = "" }: { arn?: string }): { Name: string } | undefined {
  const Name = NAME_IN_ARN.exec(arn)?.[1];
  return Name === undefined ? undefined : { Name };
}

/** The names that other controllers and services give their load balancers and target groups. */
export const MANAGED_NAMES = { "AWS Load Balancer Controller": /^k8s-/, "Elastic Beanstalk": /^awseb-/ };
