import { awsService, linkRoleOf, passRoleTo, SECOND } from "moorline";

export const autoscaling = awsService({
  name: "autoscaling",
  sdk: () => import("@aws-sdk/client-auto-scaling"),
  lag: 10 * SECOND,
  modelOnly: true,
  partialItems: true,
  // A new instance profile or a hook's role may not have propagated.
  errors: { ambiguous: [/Invalid IAM Instance Profile/i, /Unable to publish test message/] },
  permissions: {
    implied: [
      passRoleTo("autoscaling", "ec2"),
      linkRoleOf(["autoscaling"], "The first group of an account makes the service's role"),
    ],
    leftOut: "A group with a launch template needs ec2:RunInstances for it, and ec2:CreateTags if it tags instances.",
  },
});
