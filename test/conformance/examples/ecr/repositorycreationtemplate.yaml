apiVersion: ecr.services.k8s.aws/v1alpha1
kind: RepositoryCreationTemplate
metadata: { name: cached }
spec:
  prefix: $(name)
  description: Cached images
  appliedFor: [PULL_THROUGH_CACHE, REPLICATION]
  customRoleARN: arn:aws:iam::123456789012:role/templates
  encryptionConfiguration:
    encryptionType: KMS
    kmsKey: arn:aws:kms:us-west-2:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab
  imageTagMutability: IMMUTABLE
  lifecyclePolicy: '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":10},"action":{"type":"expire"}}]}'
  repositoryPolicy: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"ecr:BatchGetImage"}]}'
  resourceTags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    encryptionConfiguration.kmsKey: {}
    encryptionConfiguration.encryptionType: { to: KMS_DSSE, removedWith: [encryptionConfiguration.kmsKey] }
    lifecyclePolicy:
      to: '{"rules":[{"rulePriority":1,"selection":{"tagStatus":"any","countType":"imageCountMoreThan","countNumber":20},"action":{"type":"expire"}}]}'
    repositoryPolicy:
      to: '{"Version":"2012-10-17","Statement":[{"Effect":"Allow","Principal":{"Service":"lambda.amazonaws.com"},"Action":"ecr:ListImages"}]}'
    imageTagMutability: { to: MUTABLE }
---
apiVersion: ecr.services.k8s.aws/v1alpha1
kind: RepositoryCreationTemplate
metadata: { name: filtered }
spec:
  prefix: $(name)
  appliedFor: [REPLICATION]
  imageTagMutability: IMMUTABLE_WITH_EXCLUSION
  imageTagMutabilityExclusionFilters:
    [{ filter: latest, filterType: WILDCARD }, { filter: dev-*, filterType: WILDCARD }]
---
harmlessResets: [appliedFor, customRoleARN, description, lifecyclePolicy, resourceTags]
withoutParent: A template belongs to the registry, which takes no tags
