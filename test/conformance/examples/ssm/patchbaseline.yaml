apiVersion: ssm.services.k8s.aws/v1alpha1
kind: PatchBaseline
metadata: { name: linux }
spec:
  name: $(name)
  description: Security patches after a week
  operatingSystem: AMAZON_LINUX_2
  approvalRules:
    patchRules:
      - approveAfterDays: 7
        complianceLevel: HIGH
        patchFilterGroup: { patchFilters: [{ key: CLASSIFICATION, values: [Security] }] }
      - approveUntilDate: "2030-01-02"
        enableNonSecurity: true
        patchFilterGroup: { patchFilters: [{ key: CLASSIFICATION, values: [Bugfix] }] }
  globalFilters: { patchFilters: [{ key: PRODUCT, values: [AmazonLinux2] }, { key: SEVERITY, values: [Critical] }] }
  approvedPatches: [curl, openssl]
  approvedPatchesComplianceLevel: MEDIUM
  approvedPatchesEnableNonSecurity: true
  rejectedPatches: [kernel, docker]
  rejectedPatchesAction: BLOCK
  sources: [{ name: mirror, products: [AmazonLinux2], configuration: "[main]\nbaseurl=https://mirror.example.com" }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
harmlessResets: [approvedPatches, approvedPatchesComplianceLevel, approvedPatchesEnableNonSecurity, sources]
excused:
  It only steers the create: [spec.clientToken]
