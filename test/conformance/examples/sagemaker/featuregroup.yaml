apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: FeatureGroup
metadata: { name: customers }
spec:
  featureGroupName: $(name)
  roleARN: arn:aws:iam::123456789012:role/sagemaker
  recordIdentifierFeatureName: id
  eventTimeFeatureName: at
  featureDefinitions:
    - { featureName: id, featureType: String }
    - { featureName: at, featureType: Fractional }
    - {
        featureName: taste,
        featureType: Fractional,
        collectionType: Vector,
        collectionConfig: { vectorConfig: { dimension: 8 } },
      }
  onlineStoreConfig: { enableOnlineStore: true }
  throughputConfig: { throughputMode: Provisioned }
test:
  fill: { except: [featureDefinitions] }
  edits:
    featureDefinitions:
      oneWay: true
      to:
        - { featureName: id, featureType: String }
        - { featureName: at, featureType: Fractional }
        - {
            featureName: taste,
            featureType: Fractional,
            collectionType: Vector,
            collectionConfig: { vectorConfig: { dimension: 8 } },
          }
        - { featureName: age, featureType: Integral }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: FeatureGroup
metadata: { name: on-demand }
spec:
  featureGroupName: $(name)
  recordIdentifierFeatureName: id
  eventTimeFeatureName: at
  featureDefinitions: [{ featureName: id, featureType: String }, { featureName: at, featureType: Fractional }]
  throughputConfig: { throughputMode: OnDemand }
test:
  edits: { throughputConfig.throughputMode: { to: Provisioned } }
---
harmlessResets:
  - featureDefinitions
