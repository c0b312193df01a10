apiVersion: cloudfront.services.k8s.aws/v1alpha1
kind: Function
metadata: { name: pass }
spec:
  name: $(name)
  functionCode: ZnVuY3Rpb24gaGFuZGxlcihldmVudCkgeyByZXR1cm4gZXZlbnQucmVxdWVzdDsgfQ==
  functionConfig: { comment: Passes each request on, runtime: cloudfront-js-2.0 }
test:
  edits: { functionCode: { to: ZnVuY3Rpb24gaGFuZGxlcihlKSB7IHJldHVybiBlLnJlcXVlc3Q7IH0= } }
---
harmlessResets: [functionConfig.comment]
withoutParent: It belongs to the account alone
