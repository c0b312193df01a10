apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: FirewallPolicy
metadata: { name: strict }
spec:
  firewallPolicyName: $(name)
  encryptionConfiguration: { type_: CUSTOMER_KMS, keyID: 1234abcd-12ab-34cd-56ef-1234567890ab }
  firewallPolicy:
    statelessDefaultActions: [aws:forward_to_sfe]
    statelessFragmentDefaultActions: [aws:drop]
    statefulDefaultActions: [aws:drop_strict]
    statefulEngineOptions: { ruleOrder: STRICT_ORDER }
test:
  fill: {}
---
harmlessResets:
  - description
  - firewallPolicy.policyVariables
  - firewallPolicy.statefulRuleGroupReferences
  - firewallPolicy.statelessCustomActions
  - firewallPolicy.statelessRuleGroupReferences
