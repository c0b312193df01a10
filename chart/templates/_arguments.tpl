{{/* The arguments of one shard's container. A flag whose value is empty is left to the operator's default. */}}
{{- define "moorline.arguments" -}}
{{- $values := .root.Values }}
{{- $gates := list }}
{{- range $gate, $on := $values.featureGates }}
  {{- $gates = append $gates (printf "%s=%t" $gate $on) }}
{{- end }}
{{- $flags := dict
  "cluster-name" $values.clusterName
  "services" (join "," .shard.services)
  "reconcile-resources" (empty $values.reconcile.resources | ternary "" (join "," .shard.kindNames))
  "watch-namespace" (join "," .shard.namespaces)
  "watch-selectors" .shard.selector
  "leader-election-id" .shard.fullname
  "leader-election-namespace" ($values.leaderElection.namespace | default .root.Release.Namespace)
  "healthz-addr" (printf ":%d" (int $values.deployment.healthPort))
  "metrics-addr" (printf ":%d" (int $values.deployment.containerPort))
  "log-level" $values.log.level
  "enable-development-logging" $values.log.enable_development_logging
  "aws-endpoint-url" $values.aws.endpoint_url
  "aws-identity-endpoint-url" $values.aws.identity_endpoint_url
  "allow-unsafe-aws-endpoint-urls" $values.aws.allow_unsafe_aws_endpoint_urls
  "aws-endpoint-use-path-style" $values.aws.endpoint_use_path_style
  "deletion-policy" $values.deletionPolicy
  "reconcile-policy" $values.reconcilePolicy
  "reconcile-policy-if-exists" $values.reconcilePolicyIfExists
  "late-initialize" (toString $values.lateInitialize)
  "take-over-from" $values.takeOverFrom
  "paused" $values.paused
  "ignore-tag-prefixes" (join "," $values.ignoreTagPrefixes)
  "reconcile-default-resync-seconds" (int $values.reconcile.defaultResyncPeriod)
  "reconcile-default-max-concurrent-syncs" (int $values.reconcile.defaultMaxConcurrentSyncs)
  "enable-carm" (toString $values.enableCARM)
  "enable-cross-namespace" (toString $values.enableCrossNamespace)
  "enable-field-export-reconciler" (toString $values.enableFieldExport)
  "feature-gates" (join "," $gates)
-}}
- run
{{- range $flag, $value := $flags }}
{{- if $value }}
- {{ printf "--%s=%v" $flag $value | quote }}
{{- end }}
{{- end }}
- {{ printf "--resource-tags=%s" (join "," $values.resourceTags) | quote }}
{{- $choice := dict "catalog" (include "moorline.catalog" .root | fromJson) "crds" .shard.kinds }}
{{- $globs := include "moorline.globs" $values | fromJsonArray }}
{{- if and $globs (has "azure" .shard.clouds) }}
{{- /* The operator refuses a glob that matches none of its kinds, as one for another shard would. */}}
{{- $own := list }}
{{- range $glob, $crds := include "moorline.matches" (set $choice "globs" $globs) | fromJson }}
  {{- if $crds }}{{ $own = append $own $glob }}{{ end }}
{{- end }}
- {{ printf "--crd-pattern=%s" (join ";" $own) | quote }}
{{- end }}
{{- range $flag, $byKind := dict "resync-seconds" $values.reconcile.resourceResyncPeriods "max-concurrent-syncs" $values.reconcile.resourceMaxConcurrentSyncs }}
{{- $served := include "moorline.namesakes" (set $choice "names" (keys ($byKind | default dict))) | fromJson }}
{{- range $kind, $number := $byKind }}
{{- if and $number (get $served $kind) }}
- {{ printf "--reconcile-resource-%s=%s=%d" $flag $kind (int $number) | quote }}
{{- end }}
{{- end }}
{{- end }}
{{- range $values.deployment.extraArgs }}
- {{ quote . }}
{{- end }}
{{- end }}
