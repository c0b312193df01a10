apiVersion: glue.services.k8s.aws/v1alpha1
kind: Job
metadata: { name: spark }
spec:
  name: $(name)
  role: arn:aws:iam::123456789012:role/etl
  command: { name: glueetl, scriptLocation: s3://scripts/orders.py, pythonVersion: "3" }
  glueVersion: "5.0"
  workerType: G.1X
  numberOfWorkers: 2
  defaultArguments: { --job-bookmark-option: job-bookmark-enable }
test:
  fill: { except: [maxCapacity] }
---
apiVersion: glue.services.k8s.aws/v1alpha1
kind: Job
metadata: { name: shell }
spec:
  name: $(name)
  role: arn:aws:iam::123456789012:role/etl
  command: { name: pythonshell, scriptLocation: s3://scripts/report.py }
  maxCapacity: 0.0625
test:
  edits: { maxCapacity: { to: 1 } }
---
harmlessResets: [connections, defaultArguments, description, jobRunQueuingEnabled, maxRetries]
