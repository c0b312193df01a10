apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: api }
spec: { name: shop }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Deployment
metadata: { name: release }
spec:
  restAPIRef: { from: { name: api } }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Stage
metadata: { name: live }
spec:
  restAPIRef: { from: { name: api } }
  stageName: $(name)
  deploymentRef: { from: { name: release } }
  canarySettings: { percentTraffic: 12.5 }
  variables: { backend: blue, release: one }
test:
  fill: {}
  edits:
    variables: { to: { backend: green, region: west } }
    canarySettings.percentTraffic:
      removedWith: [canarySettings.deploymentID, canarySettings.stageVariableOverrides, canarySettings.useStageCache]
---
harmlessResets: [cacheClusterEnabled, canarySettings, description, documentationVersion, tracingEnabled, variables]
