apiVersion: sns.services.k8s.aws/v1alpha1
kind: PlatformApplication
metadata: { name: adm }
spec:
  name: $(name)
  platform: ADM
  platformPrincipal: client
  platformCredential: first
  eventDeliveryFailure: arn:aws:sns:us-west-2:123456789012:old-failures
  eventEndpointCreated: arn:aws:sns:us-west-2:123456789012:old-created
  eventEndpointDeleted: arn:aws:sns:us-west-2:123456789012:old-deleted
  eventEndpointUpdated: arn:aws:sns:us-west-2:123456789012:old-updated
  failureFeedbackRoleARN: arn:aws:iam::123456789012:role/old-failure
  successFeedbackRoleARN: arn:aws:iam::123456789012:role/old-success
  successFeedbackSampleRate: "10"
test:
  edits:
    eventEndpointCreated:
      to: arn:aws:sns:us-west-2:123456789012:new-created
      also:
        eventDeliveryFailure: arn:aws:sns:us-west-2:123456789012:new-failures
        eventEndpointCreated: arn:aws:sns:us-west-2:123456789012:new-created
        eventEndpointDeleted: arn:aws:sns:us-west-2:123456789012:new-deleted
        eventEndpointUpdated: arn:aws:sns:us-west-2:123456789012:new-updated
        failureFeedbackRoleARN: arn:aws:iam::123456789012:role/new-failure
        successFeedbackRoleARN: arn:aws:iam::123456789012:role/new-success
    successFeedbackSampleRate: { to: "50" }
    platformCredential: { to: second, also: { platformPrincipal: other } }
---
writeOnly: [platformCredential, platformPrincipal]
withoutUid: No read shows an id or a creation time
withoutParent: It has no parent
harmlessResets:
  [
    eventDeliveryFailure,
    eventEndpointCreated,
    eventEndpointDeleted,
    eventEndpointUpdated,
    failureFeedbackRoleARN,
    successFeedbackRoleARN,
  ]
