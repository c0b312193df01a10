apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: App
metadata: { name: of-space }
spec:
  domainID: d-0123456789ab
  appName: $(name)
  appType: JupyterLab
  spaceName: notebooks
  resourceSpec: { instanceType: ml.t3.medium }
test:
  fill: { except: [userProfileName] }
---
apiVersion: sagemaker.services.k8s.aws/v1alpha1
kind: App
metadata: { name: of-user }
spec:
  domainID: d-0123456789ab
  appName: $(name)
  appType: JupyterServer
  userProfileName: ada
