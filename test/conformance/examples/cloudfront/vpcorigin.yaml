apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: VPCOrigin
metadata: { name: balancer }
spec:
  vpcOriginEndpointConfig:
    name: $(name)
    arn: arn:aws:elasticloadbalancing:us-east-1:123456789012:loadbalancer/app/shop/50dc6c495c0c9188
    httpPort: 80
    httpsPort: 443
    originProtocolPolicy: https-only
    originSSLProtocols: { items: [TLSv1.2] }
test:
  fill: {}
