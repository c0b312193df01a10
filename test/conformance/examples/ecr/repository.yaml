apiVersion: kms.services.k8s.aws/v1alpha1
kind: Key
metadata: { name: key }
spec: {}
---
apiVersion: ecr.services.k8s.aws/v1alpha1
kind: Repository
metadata: { name: encrypted }
spec:
  name: team/$(name)
  registryID: "123456789012"
  encryptionConfiguration: { encryptionType: KMS, kmsKey: $(key.status.ackResourceMetadata.arn) }
  imageScanningConfiguration: { scanOnPush: true }
  imageTagMutability: IMMUTABLE_WITH_EXCLUSION
  imageTagMutabilityExclusionFilters: [{ filter: latest, filterType: WILDCARD }]
  lifecyclePolicy: '{"rules": [{"rulePriority": 1, "selection": {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 10}, "action": {"type": "expire"}}]}'
  policy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"ecr:BatchGetImage"}]}'
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    imageTagMutability:
      to: MUTABLE_WITH_EXCLUSION
      also:
        imageTagMutabilityExclusionFilters:
          - { filter: v*, filterType: WILDCARD }
          - { filter: stable, filterType: WILDCARD }
      removedWith: [imageTagMutabilityExclusionFilters]
    lifecyclePolicy:
      to: '{"rules": [{"rulePriority": 1, "selection": {"tagStatus": "any", "countType": "imageCountMoreThan", "countNumber": 20}, "action": {"type": "expire"}}]}'
    policy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"ecr:GetDownloadUrlForLayer"}]}'
  immutable: { encryptionConfiguration.kmsKey: 1234abcd-12ab-34cd-56ef-1234567890ab }
---
harmlessResets: [lifecyclePolicy]
