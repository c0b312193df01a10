apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: RestAPI
metadata: { name: api }
spec: { name: shop }
---
apiVersion: apigateway.services.k8s.aws/v1alpha1
kind: Authorizer
metadata: { name: pool }
spec:
  restAPIRef: { from: { name: api } }
  name: $(name)
  type: COGNITO_USER_POOLS
  identitySource: method.request.header.Authorization
  providerARNs: [arn:aws:cognito-idp:us-west-2:123456789012:userpool/us-west-2_staff]
test:
  fill: {}
---
withoutUid: The claim has the id that AWS assigns, which no later resource shares
harmlessResets: [authorizerCredentials, providerARNs]
