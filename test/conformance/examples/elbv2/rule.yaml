apiVersion: ec2.services.k8s.aws/v1alpha1
kind: VPC
metadata: { name: vpc }
spec: { cidrBlocks: [10.0.0.0/16] }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: a }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.1.0/24, availabilityZone: us-west-2a }
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: Subnet
metadata: { name: b }
spec: { vpcRef: { from: { name: vpc } }, cidrBlock: 10.0.2.0/24, availabilityZone: us-west-2b }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: LoadBalancer
metadata: { name: alb }
spec: { name: alb-$(name), type: application, subnetRefs: [{ from: { name: a } }, { from: { name: b } }] }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata: { name: group }
spec: { name: $(name), protocol: HTTP, port: 80, targetType: ip, vpcRef: { from: { name: vpc } } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: listener }
spec:
  loadBalancerRef: { from: { name: alb } }
  protocol: HTTP
  port: 80
  defaultActions: [{ type: fixed-response, fixedResponseConfig: { statusCode: "404" } }]
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: forwarding }
spec:
  listenerRef: { from: { name: listener } }
  priority: 10
  conditions:
    - { field: host-header, hostHeaderConfig: { values: [shop.example.com] } }
    - { field: path-pattern, values: [/cart/*] }
  actions: [{ type: forward, targetGroupRef: { from: { name: group } } }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    actions:
      {
        to:
          [
            {
              type: fixed-response,
              fixedResponseConfig: { statusCode: "404", contentType: text/plain, messageBody: Not here },
            },
          ],
      }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: authenticating }
spec:
  listenerRef: { from: { name: listener } }
  priority: 20
  conditions:
    - { field: path-pattern, pathPatternConfig: { values: [/admin/*] } }
    - { field: http-header, httpHeaderConfig: { httpHeaderName: X-Team, values: [blue] } }
    - { field: http-request-method, httpRequestMethodConfig: { values: [GET] } }
    - { field: query-string, queryStringConfig: { values: [{ key: stage, value: test }] } }
    - { field: source-ip, sourceIPConfig: { values: [192.0.2.0/24] } }
  actions:
    - type: authenticate-oidc
      order: 1
      authenticateOIDCConfig:
        issuer: https://id.example.com
        authorizationEndpoint: https://id.example.com/authorize
        tokenEndpoint: https://id.example.com/token
        userInfoEndpoint: https://id.example.com/user
        clientID: shop
        authenticationRequestExtraParams: { prompt: login }
        onUnauthenticatedRequest: deny
        scope: openid
        sessionCookieName: oidc
        sessionTimeout: 3600
    - type: authenticate-cognito
      order: 2
      authenticateCognitoConfig:
        userPoolARN: arn:aws:cognito-idp:us-west-2:123456789012:userpool/us-west-2_shop
        userPoolClientID: shop
        userPoolDomain: shop
        authenticationRequestExtraParams: { prompt: login }
        onUnauthenticatedRequest: deny
        scope: openid
        sessionCookieName: cognito
        sessionTimeout: 3600
    - type: forward
      order: 3
      forwardConfig:
        targetGroups: [{ targetGroupRef: { from: { name: group } }, weight: 5 }]
        targetGroupStickinessConfig: { enabled: true, durationSeconds: 60 }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: redirecting }
spec:
  listenerRef: { from: { name: listener } }
  priority: 30
  conditions: [{ field: path-pattern, values: [/old/*] }]
  actions:
    [
      {
        type: redirect,
        redirectConfig: { protocol: HTTPS, host: example.com, port: "443", path: /, query: a=b, statusCode: HTTP_301 },
      },
    ]
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: answering }
spec:
  listenerRef: { from: { name: listener } }
  priority: 40
  conditions: [{ field: path-pattern, values: [/gone/*] }]
  actions:
    [
      {
        type: fixed-response,
        fixedResponseConfig: { statusCode: "404", contentType: text/plain, messageBody: Not here },
      },
    ]
---
extended: [actions, conditions]
harmlessResets: [actions, conditions]
excused:
  No read shows it:
    - spec.actions.authenticateOIDCConfig.clientSecret
    - spec.actions.authenticateOIDCConfig.useExistingClientSecret
