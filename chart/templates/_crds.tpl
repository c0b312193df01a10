{{/*
What the CRD Job installs, as JSON.
  names      the CRDs, for --only and for the Job's RBAC
  services   `services` as the user wrote it, and the plugins' services
*/}}
{{- define "moorline.crdSelection" -}}
{{- $names := .plan.kinds }}
{{- if and .values.crds.common (has "aws" .plan.clouds) }}
  {{- $names = concat $names .catalog.commonCrds }}
{{- end }}
{{- $services := .plan.requested }}
{{- range .values.crds.plugins }}
  {{- $names = concat $names .crds }}
  {{- range .crds }}
    {{- $services = append $services (splitn "." 3 .)._1 }}
  {{- end }}
{{- end }}
{{- range .values.crds.takeOver }}
  {{- $isGlob := and (contains "/" .) (get (include "moorline.matches" (dict "catalog" $.catalog "crds" (keys $.catalog.kinds) "globs" (list .)) | fromJson) .) }}
  {{- if not (or $isGlob (eq . "common") (has . $.catalog.services) (hasKey $.catalog.kinds .) (has . $.catalog.commonCrds) (has . $names)) }}
    {{- fail (printf "crds.takeOver has %q, but may have only the names of Moorline's CRDs, patterns that match some, and: common, %s." . (join ", " $.catalog.services)) }}
  {{- end }}
{{- end }}
{{- dict "names" $names "services" (uniq $services) | toJson }}
{{- end }}

{{/*
Fails if an entry of `services` so far has only another controller's CRDs, and crds.takeOver names none of them.
The Job refuses the same. Failing here shows the reason in Helm's own error, and stores no failed release.
*/}}
{{- define "moorline.checkCrdOwners" -}}
{{- $takeOver := .values.crds.takeOver | default list }}
{{- range include "moorline.matches" (dict "catalog" .catalog "crds" .plan.kinds "globs" $takeOver) | fromJson }}
  {{- $takeOver = concat $takeOver . }}
{{- end }}
{{- range $requested := .plan.requested }}
  {{- $foreign := list }}
  {{- $services := list }}
  {{- $shared := false }}
  {{- range $name := $.plan.kinds }}
    {{- $facts := get $.catalog.kinds $name }}
    {{- if and (not $shared) (has $requested (list $facts.service $facts.cloud)) }}
      {{- $live := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" $name }}
      {{- if and $live (not (dig "metadata" "deletionTimestamp" "" $live)) }}
        {{- $isOurs := first $live.spec.versions | dig "schema" "openAPIV3Schema" "properties" "status" "properties" "moorline" "" }}
        {{- $isWanted := or (not $.plan.matched) (ne $facts.cloud "azure") (has $name $.plan.matched) }}
        {{- if or $isOurs (and $isWanted (or (has $name $takeOver) (has $facts.service $takeOver))) }}
          {{- $shared = true }}
        {{- else if $isWanted }}
          {{- $foreign = append $foreign $name }}
          {{- $services = append $services $facts.service }}
        {{- end }}
      {{- end }}
    {{- end }}
  {{- end }}
  {{- if and $foreign (not $shared) }}
    {{- fail (printf "Another controller owns %s. To move them, stop that controller and add --set 'crds.takeOver={%s}'; Helm's --take-ownership does not cover CRDs. To leave them, narrow services, crdPattern or reconcile.resources." (join ", " $foreign | abbrev 400) (uniq $services | join ",")) }}
  {{- end }}
{{- end }}
{{- end }}

{{/*
The annotations of the Job's service account and RBAC. They exist only while the hook runs, so nothing else in the
release can write a CRD. Argo CD runs these hooks as PreSync.
*/}}
{{- define "moorline.crdHookAccess" -}}
helm.sh/hook: pre-install,pre-upgrade
helm.sh/hook-weight: "-1"
helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded,hook-failed
{{- end }}
