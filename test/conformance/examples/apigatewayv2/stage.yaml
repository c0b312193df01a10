apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: api }
spec: { name: shop, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: socket }
spec: { name: chat, protocolType: WEBSOCKET, routeSelectionExpression: $request.body.action }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Deployment
metadata: { name: first }
spec: { apiRef: { from: { name: socket } } }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Deployment
metadata: { name: second }
spec: { apiRef: { from: { name: socket } } }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata: { name: http }
spec:
  apiRef: { from: { name: api } }
  stageName: $(name)
  autoDeploy: true
  description: Live
  accessLogSettings:
    destinationARN: arn:aws:logs:us-west-2:123456789012:log-group:access
    format: $context.requestId
  defaultRouteSettings: { detailedMetricsEnabled: true, throttlingBurstLimit: 100, throttlingRateLimit: 50.5 }
  stageVariables: { backend: blue, release: one }
  tags: { stage: test, team: blue }
test:
  edits:
    accessLogSettings.destinationARN: { removedWith: [accessLogSettings.format] }
    stageVariables: { to: { backend: green } }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Stage
metadata: { name: socket-stage }
spec:
  apiRef: { from: { name: socket } }
  stageName: $(name)
  deploymentRef: { from: { name: first } }
  clientCertificateID: abc123
  defaultRouteSettings: { dataTraceEnabled: true, loggingLevel: INFO }
  routeSettings:
    $connect:
      dataTraceEnabled: true
      detailedMetricsEnabled: true
      loggingLevel: INFO
      throttlingBurstLimit: 10
      throttlingRateLimit: 5
test:
  edits:
    deploymentID: { to: $(second.status.deploymentID) }
    routeSettings: { to: { $default: { throttlingBurstLimit: 20, throttlingRateLimit: 10 } } }
---
harmlessResets: [accessLogSettings, autoDeploy, defaultRouteSettings, description, routeSettings, stageVariables]
excused:
  Only what quick create makes has it: [status.apiGatewayManaged]
  Moto makes no automatic deployments: [status.lastDeploymentStatusMessage]
