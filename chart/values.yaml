# Values that ACK's charts or ASO's chart also have keep their names here.

# Required. Goes into the owner tag of each cloud resource. Give each cluster its own name, and never change it.
clusterName: ""

# The services to serve, such as [sqs, storage]; aws and azure stand for all of theirs. CRDs and RBAC cover only these.
# Empty means [aws], or [azure] if there is a crdPattern.
services: []
# As in ASO: the Azure kinds whose CRDs are installed, such as "resources.azure.com/*;cache.azure.com/Redis".
# An Azure CRD of the services that is already Moorline's is upgraded and served without a match.
crdPattern: ""

# "cluster" or "namespace".
installScope: cluster
# With installScope "namespace": the namespaces to serve, with commas between. By default the release's.
watchNamespace: ""
# Serve only the objects that match this label selector.
watchSelectors: ""

# Each shard is a Deployment with its own Lease. No object may match two shards. Empty for a single Deployment.
shards: []
#  - name: queues
#    services: [sqs]
#    watchNamespace: team-a,team-b
#    watchSelectors: tier=gold
#    replicas: 2
#    resources: {}
#    heap: {}

# A hook Job applies the CRDs before each install and upgrade. It never deletes or downgrades one.
crds:
  # False if something else installs them. The release then has no Job, and no right to write a CRD.
  install: true
  # False leaves out FieldExport, AdoptedResource and IAMRoleSelector, which all AWS services share.
  common: true
  # The CRDs to take from ACK or ASO: services, CRD names, patterns as in crdPattern, or "common". Stop that controller first.
  takeOver: []
  # Plugins whose CRDs the Job also installs. It then mounts deployment.extraVolumes.
  plugins: []
  #  - file: /plugins/kinds.mjs
  #    crds: [flags.flags.example.com]
  # On the Job's pod, for example to keep a service mesh's sidecar out.
  podAnnotations: {}

admissionPolicy:
  # Refuses unknown values of the policy annotations. Needs Kubernetes 1.30.
  enabled: true
  # "warn" or "refuse", where reconcile-policy-if-exists is looser than reconcile-policy.
  contradictions: warn

image:
  repository: moorline
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

nameOverride: ""
fullnameOverride: ""

deployment:
  replicas: 2
  # On the pods.
  annotations: {}
  # On the Deployments and their pods.
  labels: {}
  # Serves /metrics.
  containerPort: 8080
  # Serves the probes.
  healthPort: 8081
  nodeSelector:
    kubernetes.io/os: linux
  tolerations: []
  # By default, the replicas of a shard prefer different nodes.
  affinity: {}
  priorityClassName: ""
  hostNetwork: false
  dnsPolicy: ClusterFirst
  strategy: {}
  extraVolumes: []
  extraVolumeMounts: []
  extraEnvVars: []
  # More flags for `moorline run`.
  extraArgs: []

podDisruptionBudget:
  # Lets one replica of each shard be evicted at a time.
  create: true

# Enough for 10,000 queues; docs/performance.md has the figures.
resources:
  requests:
    cpu: 100m
    memory: 192Mi
  limits:
    memory: 512Mi

# V8's heap. Keep the memory limit at least 128 MiB above oldSpaceMiB.
heap:
  oldSpaceMiB: 320
  semiSpaceMiB: 4

serviceAccount:
  create: true
  # By default the release's full name.
  name: ""
  # For IRSA: eks.amazonaws.com/role-arn.
  annotations: {}

role:
  # On the Roles and ClusterRoles.
  labels: {}

metrics:
  service:
    create: true
    type: ClusterIP

aws:
  # Required for AWS's services, unless the pod gets AWS_REGION in another way.
  region: ""
  endpoint_url: ""
  identity_endpoint_url: ""
  allow_unsafe_aws_endpoint_urls: false
  endpoint_use_path_style: false
  credentials:
    # A Secret that holds a shared credentials file.
    secretName: ""
    secretKey: credentials
    profile: default

# The operator's own Azure credential, for namespaces that have none. Give a secret or a certificate, or use workload identity.
azureSubscriptionID: ""
azureTenantID: ""
azureAdditionalTenants: ""
azureClientID: ""
azureClientSecret: ""
azureClientCertificate: ""
azureClientCertificatePassword: ""
useWorkloadIdentityAuth: false
# NAMESPACE/CLIENT_ID pairs. A credential Secret in that namespace may use workload identity for that client.
azureWorkloadIdentityGrants: []
# "relaxed" grants every client to every namespace, as ASO does by default.
workloadIdentityAuthMode: ""

# A Secret in the release's namespace that holds ASO's settings. Values that are set here override it.
azureSettingsSecret: ""
# False means azureSettingsSecret: aso-controller-settings.
createAzureOperatorSecret: true

# Such as 15m, or never.
azureSyncPeriod: ""
# Serve Azure's kinds only in these namespaces. Unlike installScope, it does not narrow RBAC.
azureTargetNamespaces: []
# DEFAULT_RECONCILE_POLICY. Of this and reconcilePolicy, the stricter applies to Azure's kinds.
azureReconcilePolicy: ""
# For a cloud other than Azure's public one.
azureAuthorityHost: ""
azureResourceManagerEndpoint: ""
azureResourceManagerAudience: ""
# Lets a namespace's credential Secret override the three values above.
allowMultiEnvManagement: false
azureUserAgentSuffix: ""
# Workers for each Azure kind. 0 is the operator's default.
maxConcurrentReconciles: 0
rateLimit:
  # "bucket" limits calls to Azure to qps a second.
  mode: disabled
  qps: 5
# API groups of a newer ASO that the chart does not know, such as [example.azure.com]. The operator may read them.
azureExtraGroups: []

log:
  level: info
  enable_development_logging: false

# The default policies, where neither the object nor its Namespace has an annotation.
deletionPolicy: delete
reconcilePolicy: manage
# By default refuse on AWS and manage on Azure.
reconcilePolicyIfExists: ""
lateInitialize: true
# Another cluster's name. Each resource that it owns is taken over once; change a suffix, as in "old#2", to do that again.
takeOverFrom: ""
# Stops every cloud call.
paused: false

resourceTags:
  - services.k8s.aws/controller-version=%CONTROLLER_SERVICE%-%CONTROLLER_VERSION%
  - services.k8s.aws/namespace=%K8S_NAMESPACE%
  - app.kubernetes.io/managed-by=%MANAGED_BY%
  - kro.run/kro-version=%KRO_VERSION%
ignoreTagPrefixes: []

reconcile:
  # In seconds. Here and below, 0 is the operator's default.
  defaultResyncPeriod: 0
  # By kind, such as {Queue: 600}.
  resourceResyncPeriods: {}
  defaultMaxConcurrentSyncs: 0
  resourceMaxConcurrentSyncs: {}
  # Serve only these kinds of the services, such as [Role, dbformysql/FlexibleServer]. CRDs and RBAC cover only these.
  resources: []

leaderElection:
  # Has no effect. The Lease is always taken, since even a single replica overlaps its successor in an upgrade.
  enabled: true
  # By default the release's.
  namespace: ""

enableCARM: true
# True lets references, Secrets, exports and AdoptedResources reach into any Namespace, even without moorline.dev/share-with.
enableCrossNamespace: false
# False also takes away the right to write ConfigMaps and Secrets, unless Azure is served. A certificate's exportTo needs that right.
enableFieldExport: true

# With IAMRoleSelector or TeamLevelCARM off, a new object that matches a selector or has a team-id is blocked,
# so that it is not created in the wrong account.
featureGates:
  IAMRoleSelector: false
  ReadOnlyResources: true
  ResourceAdoption: true
  ServiceLevelCARM: false
  TeamLevelCARM: false
