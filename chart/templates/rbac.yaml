{{- $catalog := include "moorline.catalog" . | fromJson }}
{{- $plan := include "moorline.plan" . | fromJson }}

{{- $needs := dict "catalog" $catalog "plan" $plan "values" .Values "related" list "marked" list "readsSecrets" false }}
{{- range $plan.kinds }}
  {{- $facts := get $catalog.kinds . }}
  {{- range $facts.reads }}
    {{- if not (has . $plan.kinds) }}
      {{- $_ := set $needs "related" (append $needs.related . | uniq) }}
    {{- end }}
  {{- end }}
  {{- $_ := set $needs "marked" (concat $needs.marked $facts.marks) }}
  {{- $_ := set $needs "readsSecrets" (or $needs.readsSecrets $facts.readsSecrets) }}
{{- end }}

{{- range $plan.namespaces | default (list "") }}
{{ include "moorline.grant" (dict "root" $ "purpose" "objects" "namespace" . "rules" (include "moorline.objectRules" $needs)) }}
{{- end }}
{{ include "moorline.grant" (dict "root" . "purpose" "cluster" "rules" (include "moorline.clusterRules" $needs)) }}
{{- $leaseNamespace := .Values.leaderElection.namespace | default .Release.Namespace }}
{{ include "moorline.grant" (dict "root" . "purpose" "leases" "namespace" $leaseNamespace "rules" (include "moorline.leaseRules" $needs)) }}
{{- if and (has "aws" $plan.clouds) (or .Values.enableCARM (.Values.featureGates | default dict).TeamLevelCARM) }}
{{ include "moorline.grant" (dict "root" . "purpose" "accounts" "namespace" .Release.Namespace "rules" (include "moorline.accountRules" $needs)) }}
{{- end }}
