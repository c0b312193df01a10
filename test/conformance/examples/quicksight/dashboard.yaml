apiVersion: quicksight.services.k8s.aws/v1alpha1
kind: Dashboard
metadata: { name: sales }
spec:
  awsAccountID: "123456789012"
  id: $(name)
  name: Sales
  sourceEntity:
    sourceTemplate:
      arn: arn:aws:quicksight:us-east-1:123456789012:template/sales
      dataSetReferences:
        - { dataSetPlaceholder: orders, dataSetARN: "arn:aws:quicksight:us-east-1:123456789012:dataset/orders" }
  validationStrategy: { mode: STRICT }
test:
  fill: {}
---
harmlessResets: [permissions, linkEntities, linkSharingConfiguration]
writeOnly: [folderARNs, parameters, sourceEntity, validationStrategy]
