apiVersion: iam.services.k8s.aws/v1alpha1
kind: OpenIDConnectProvider
metadata: { name: with-thumbprints }
spec:
  url: https://issuer.example/id/$(name)
  clientIDs: [shop, till]
  thumbprints: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
test:
  edits:
    clientIDs: { to: [shop, stock] }
    thumbprints:
      to: [bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb, cccccccccccccccccccccccccccccccccccccccc]
      removed: $(left)
---
harmlessResets: [clientIDs, thumbprints]
