{{- define "moorline.catalog" -}}
{{ .Files.Get "generated/catalog.json" | required "The chart lacks generated/catalog.json, its list of kinds. Run `npm ci` in the clone, or `npm run build` after a change." }}
{{- end }}

{{/*
Validates the values, and returns what the release serves, as JSON.
  kinds              the CRD names of the served kinds
  matched            with crdPattern, the Azure CRDs that it matches. Those of other served kinds are only upgraded
  requested          `services` as the user wrote it, with its default
  services, clouds   those of the served kinds
  namespaces         empty for every namespace
  shards             at least one, with defaults filled in
  unknownKinds       kinds that the values under `reconcile` name, but that are not served
*/}}
{{- define "moorline.plan" -}}
{{- $catalog := include "moorline.catalog" . | fromJson }}
{{- $_ := required "Set clusterName. It marks what this cluster owns, so give each cluster its own and never change it." .Values.clusterName }}
{{- if regexMatch (printf "(^|/)(%s)-controller$" (join "|" $catalog.clouds.aws)) .Values.image.repository }}
  {{- fail "image.repository names ACK's controller. Set image.repository and image.tag to Moorline's image." }}
{{- end }}
{{- if contains "azureserviceoperator" .Values.image.repository }}
  {{- fail "image.repository names ASO. Set image.repository and image.tag to Moorline's image." }}
{{- end }}
{{- /* The default is AWS alone, so that a release installs no Azure CRD beside ASO unless it is asked to. */}}
{{- $requested := .Values.services | default list }}
{{- if and (include "moorline.globs" .Values | fromJsonArray) (not (include "moorline.shared" (list $requested (append $catalog.clouds.azure "azure")))) }}
  {{- $requested = append $requested "azure" }}
{{- end }}
{{- $requested = $requested | default (list "aws") }}
{{- $services := include "moorline.services" (list $catalog $requested) | fromJsonArray }}
{{- range $services }}
  {{- if not (has . $catalog.services) }}
    {{- fail (printf "services has %q, but may have only: aws, azure, %s." . (join ", " $catalog.services)) }}
  {{- end }}
{{- end }}
{{- $namespaces := list }}
{{- if eq .Values.installScope "namespace" }}
  {{- $namespaces = .Values.watchNamespace | default .Release.Namespace | nospace | splitList "," | uniq }}
{{- end }}

{{- $chosen := include "moorline.chosenKinds" (dict "catalog" $catalog "values" .Values "services" $services) | fromJson }}
{{- $plan := dict "requested" $requested "matched" $chosen.matched "kinds" list "services" list "clouds" list "namespaces" $namespaces "shards" list }}
{{- range .Values.shards | default (list dict) }}
  {{- $shard := include "moorline.shard" (dict "root" $ "given" . "catalog" $catalog "services" $services "kinds" $chosen.kinds "namespaces" $namespaces) | fromJson }}
  {{- range $plan.shards }}
    {{- include "moorline.checkApart" (list . $shard) }}
  {{- end }}
  {{- $_ := set $plan "shards" (append $plan.shards $shard) }}
  {{- $_ := set $plan "kinds" (concat $plan.kinds $shard.kinds | uniq) }}
  {{- $_ := set $plan "services" (concat $plan.services $shard.services | uniq) }}
  {{- $_ := set $plan "clouds" (concat $plan.clouds $shard.clouds | uniq) }}
{{- end }}
{{- $azure := include "moorline.azureSettings" .Values | fromJson }}
{{- if and (or $azure.plain $azure.secret $azure.existingSecret) (not (has "azure" $plan.clouds)) }}
  {{- fail "Azure's values are set, but no Azure kind is served. Add azure, or some of its services, to services." }}
{{- end }}

{{- $unknown := list }}
{{- $reconcile := .Values.reconcile }}
{{- $names := concat ($reconcile.resources | default list) (keys $reconcile.resourceResyncPeriods $reconcile.resourceMaxConcurrentSyncs) }}
{{- range $name, $crds := include "moorline.namesakes" (dict "catalog" $catalog "crds" $plan.kinds "names" $names) | fromJson }}
  {{- if not $crds }}
    {{- $unknown = append $unknown $name }}
  {{- end }}
{{- end }}
{{- set $plan "unknownKinds" $unknown | toJson }}
{{- end }}

{{/* Takes the catalog and a list of services. Returns the list as JSON, with `aws` and `azure` expanded. */}}
{{- define "moorline.services" -}}
{{- $services := list }}
{{- range last . }}
  {{- $services = concat $services (get (first $).clouds . | default (list .)) }}
{{- end }}
{{- uniq $services | toJson }}
{{- end }}

{{/* One entry of `shards` with defaults filled in, as JSON. Fails if it names a service or namespace outside the release's. */}}
{{- define "moorline.shard" -}}
{{- $values := .root.Values }}
{{- $name := .given.name | default "main" }}
{{- $chosen := include "moorline.services" (list .catalog (.given.services | default .services)) | fromJsonArray }}
{{- range $chosen }}
  {{- if not (has . $.services) }}
    {{- fail (printf "The shard %s has the service %q, but may have only: %s." $name . (join ", " $.services)) }}
  {{- end }}
{{- end }}
{{- $namespaces := .given.watchNamespace | default "" | nospace | splitList "," | compact }}
{{- range $namespaces }}
  {{- if and $.namespaces (not (has . $.namespaces)) }}
    {{- fail (printf "The shard %s watches the namespace %s. Add that to watchNamespace." $name .) }}
  {{- end }}
{{- end }}

{{- $kinds := list }}
{{- $kindNames := list }}
{{- $services := list }}
{{- $clouds := list }}
{{- range $crd := .kinds }}
  {{- $facts := get $.catalog.kinds $crd }}
  {{- if has $facts.service $chosen }}
    {{- $kinds = append $kinds $crd }}
    {{- $kindNames = append $kindNames (printf "%s/%s" $facts.service $facts.kind) }}
    {{- $services = append $services $facts.service }}
    {{- $clouds = append $clouds $facts.cloud }}
  {{- end }}
{{- end }}
{{- if not $kinds }}
  {{- fail (printf "reconcile.resources names no kind of %s. Add one, or empty it." (join ", " $chosen)) }}
{{- end }}

{{- dict
  "name" $name
  "fullname" (list (include "moorline.fullname" .root) .given.name | compact | join "-")
  "kinds" $kinds
  "kindNames" $kindNames
  "services" (uniq $services | sortAlpha)
  "clouds" (uniq $clouds)
  "namespaces" ($namespaces | default .namespaces)
  "selector" (list $values.watchSelectors .given.watchSelectors | compact | join ",")
  "replicas" (hasKey .given "replicas" | ternary .given.replicas $values.deployment.replicas)
  "resources" (mergeOverwrite (deepCopy ($values.resources | default dict)) (.given.resources | default dict))
  "heap" (mergeOverwrite (deepCopy $values.heap) (.given.heap | default dict))
  | toJson }}
{{- end }}
