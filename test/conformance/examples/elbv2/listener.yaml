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
kind: LoadBalancer
metadata: { name: nlb }
spec: { name: nlb-$(name), type: network, subnetRefs: [{ from: { name: a } }, { from: { name: b } }] }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: TargetGroup
metadata: { name: group }
spec: { name: $(name), protocol: HTTP, port: 80, targetType: ip, vpcRef: { from: { name: vpc } } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: https }
spec:
  loadBalancerRef: { from: { name: alb } }
  protocol: HTTPS
  port: 443
  sslPolicy: ELBSecurityPolicy-TLS13-1-2-2021-06
  certificates: [{ certificateARN: arn:aws:iam::123456789012:server-certificate/shop }]
  mutualAuthentication:
    mode: verify
    trustStoreARN: arn:aws:elasticloadbalancing:us-west-2:123456789012:truststore/clients/01
    ignoreClientCertificateExpiry: true
  defaultActions: [{ type: forward, targetGroupRef: { from: { name: group } } }]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    defaultActions:
      {
        to:
          [
            {
              type: fixed-response,
              fixedResponseConfig: { statusCode: "404", contentType: text/plain, messageBody: Not here },
            },
          ],
      }
    certificates: { to: [{ certificateARN: arn:aws:iam::123456789012:server-certificate/till }], removed: $(left) }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: authenticating }
spec:
  loadBalancerRef: { from: { name: alb } }
  protocol: HTTPS
  port: 443
  certificates: [{ certificateARN: arn:aws:iam::123456789012:server-certificate/shop }]
  mutualAuthentication: { mode: passthrough }
  defaultActions:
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
test:
  edits: { mutualAuthentication.mode: { to: "off" } }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: redirecting }
spec:
  loadBalancerRef: { from: { name: alb } }
  protocol: HTTP
  port: 80
  defaultActions:
    [
      {
        type: redirect,
        redirectConfig: { protocol: HTTPS, host: example.com, port: "443", path: /, query: a=b, statusCode: HTTP_301 },
      },
    ]
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: answering }
spec:
  loadBalancerRef: { from: { name: alb } }
  protocol: HTTP
  port: 80
  defaultActions:
    [
      {
        type: fixed-response,
        fixedResponseConfig: { statusCode: "404", contentType: text/plain, messageBody: Not here },
      },
    ]
test:
  edits:
    {
      protocol:
        { to: HTTPS, also: { certificates: [{ certificateARN: arn:aws:iam::123456789012:server-certificate/shop }] } },
    }
---
apiVersion: elbv2.services.k8s.aws/v1alpha1
kind: Listener
metadata: { name: tls }
spec:
  loadBalancerRef: { from: { name: nlb } }
  protocol: TLS
  port: 443
  alpnPolicy: [HTTP2Preferred]
  certificates: [{ certificateARN: arn:aws:iam::123456789012:server-certificate/shop }]
  defaultActions: [{ type: forward, targetGroupRef: { from: { name: group } } }]
test:
  edits: { alpnPolicy: { to: [HTTP1Only] } }
---
extended: [defaultActions]
harmlessResets: [alpnPolicy, certificates, defaultActions, mutualAuthentication.ignoreClientCertificateExpiry]
excused:
  No read shows it:
    - spec.certificates.isDefault
    - spec.defaultActions.authenticateOIDCConfig.clientSecret
    - spec.defaultActions.authenticateOIDCConfig.useExistingClientSecret
