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
kind: Integration
metadata: { name: private }
spec:
  apiRef: { from: { name: api } }
  description: $(name)
  integrationType: HTTP_PROXY
  integrationMethod: GET
  integrationURI: arn:aws:elasticloadbalancing:us-west-2:123456789012:listener/app/shop/1/2
  connectionType: VPC_LINK
  connectionID: abc123
  payloadFormatVersion: "1.0"
  timeoutInMillis: 5000
  requestParameters: { "append:header.source": gateway, "overwrite:path": $request.path }
  responseParameters: { "500": { "overwrite:statuscode": "503" } }
  tlsConfig: { serverNameToVerify: shop.example.com }
test:
  edits:
    integrationMethod: { to: POST }
    requestParameters: { to: { "append:header.source": edge } }
    responseParameters: { to: { "404": { "overwrite:statuscode": "403" } } }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Integration
metadata: { name: queue }
spec:
  apiRef: { from: { name: api } }
  description: $(name)
  integrationType: AWS_PROXY
  integrationSubtype: SQS-SendMessage
  credentialsARN: arn:aws:iam::123456789012:role/gateway
  requestParameters: { QueueUrl: $request.header.queue, MessageBody: $request.body }
test:
  edits:
    integrationSubtype: { to: SQS-PurgeQueue }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Integration
metadata: { name: mock }
spec:
  apiRef: { from: { name: socket } }
  description: $(name)
  integrationType: MOCK
  contentHandlingStrategy: CONVERT_TO_TEXT
  passthroughBehavior: NEVER
  requestTemplates: { ok: "statusCode: 200" }
  templateSelectionExpression: ok
---
harmlessResets:
  [credentialsARN, description, requestParameters, requestTemplates, responseParameters, templateSelectionExpression]
excused:
  Only what quick create makes has it: [status.apiGatewayManaged]
  Moto gives none: [status.integrationResponseSelectionExpression]
