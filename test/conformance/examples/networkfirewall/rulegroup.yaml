apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: domains }
spec:
  ruleGroupName: $(name)
  type_: STATEFUL
  capacity: 100
  analyzeRuleGroup: false
  dryRun: false
  encryptionConfiguration: { type_: CUSTOMER_KMS, keyID: 1234abcd-12ab-34cd-56ef-1234567890ab }
  ruleGroup:
    rulesSource:
      rulesSourceList: { generatedRulesType: ALLOWLIST, targetTypes: [TLS_SNI], targets: [.example.com] }
test:
  fill: { except: [rules] }
  edits:
    ruleGroup.rulesSource: { to: { rulesString: "drop tcp any any -> any 23 (sid:1;)" } }
---
apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: stateful }
spec:
  ruleGroupName: $(name)
  type_: STATEFUL
  capacity: 100
  ruleGroup: { rulesSource: { statefulRules: [{ action: DROP }] } }
test:
  fill: { except: [encryptionConfiguration, rules] }
---
apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: stateless }
spec:
  ruleGroupName: $(name)
  type_: STATELESS
  capacity: 100
  ruleGroup: { rulesSource: { statelessRulesAndCustomActions: {} } }
test:
  fill: { except: [encryptionConfiguration, rules] }
---
apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: string }
spec:
  ruleGroupName: $(name)
  type_: STATEFUL
  capacity: 100
  ruleGroup: { rulesSource: { rulesString: "drop tcp any any -> any 23 (sid:1;)" } }
test:
  fill: { except: [encryptionConfiguration, rules] }
---
apiVersion: networkfirewall.services.k8s.aws/v1alpha1
kind: RuleGroup
metadata: { name: suricata }
spec:
  ruleGroupName: $(name)
  type_: STATEFUL
  capacity: 100
  rules: drop tcp any any -> any 23 (sid:1;)
test:
  edits: { rules: { to: "drop tcp any any -> any 21 (sid:1;)" } }
---
harmlessResets: [description, ruleGroup]
