apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: API
metadata: { name: api }
spec: { name: shop, protocolType: HTTP }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Authorizer
metadata: { name: jwt }
spec:
  apiRef: { from: { name: api } }
  name: $(name)
  authorizerType: JWT
  identitySource: [$request.header.Authorization]
  jwtConfiguration: { issuer: https://id.example.com, audience: [shop, till] }
---
apiVersion: apigatewayv2.services.k8s.aws/v1alpha1
kind: Authorizer
metadata: { name: function }
spec:
  apiRef: { from: { name: api } }
  name: $(name)
  authorizerType: REQUEST
  identitySource: [$request.header.Authorization]
  authorizerURI: arn:aws:apigateway:us-west-2:lambda:path/2015-03-31/functions/arn:aws:lambda:us-west-2:123456789012:function:check/invocations
  authorizerCredentialsARN: arn:aws:iam::123456789012:role/gateway
  authorizerPayloadFormatVersion: "2.0"
  authorizerResultTTLInSeconds: 60
  enableSimpleResponses: true
  identityValidationExpression: ^Bearer
test:
  edits:
    authorizerPayloadFormatVersion: { to: "1.0" }
---
withoutUid: The claim has the id that AWS assigns, which no later resource shares
harmlessResets: [authorizerCredentialsARN, enableSimpleResponses, identitySource]
