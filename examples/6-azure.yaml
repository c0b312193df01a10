# Azure Service Operator's manifests, as they are. Azure spells the location "westus2" and adds many defaults.
apiVersion: storage.azure.com/v1api20230101
kind: StorageAccount
metadata:
  name: moorlineexample
spec:
  owner:
    name: moorline-example
  location: West US 2
  kind: StorageV2
  sku:
    name: Standard_LRS
---
apiVersion: resources.azure.com/v1api20200601
kind: ResourceGroup
metadata:
  name: moorline-example
spec:
  location: West US 2
