apiVersion: route53resolver.services.k8s.aws/v1alpha1
kind: ResolverQueryLogConfig
metadata: { name: queries }
spec: { name: $(name), destinationARN: "arn:aws:s3:::query-logs" }
test:
  fill: {}
