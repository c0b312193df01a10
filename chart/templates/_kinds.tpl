{{/* Choosing kinds by crdPattern and by name. The operator's flags follow the same rules. */}}

{{/* Takes the values. Returns the globs of crdPattern as a JSON list. */}}
{{- define "moorline.globs" -}}
{{- .crdPattern | default "" | nospace | splitList ";" | compact | toJson }}
{{- end }}

{{/* Takes `catalog`, CRD names as `crds`, and `globs`. Returns as JSON, for each glob, the Azure CRDs that it matches. */}}
{{- define "moorline.matches" -}}
{{- $matches := dict }}
{{- range $glob := .globs }}
  {{- $expression := printf "(?i)^%s$" (regexQuoteMeta $glob | replace `\*` ".*" | replace `\?` ".") }}
  {{- $crds := list }}
  {{- range $.crds }}
    {{- $facts := get $.catalog.kinds . }}
    {{- if and (eq $facts.cloud "azure") (regexMatch $expression (printf "%s/%s" (splitn "." 2 .)._1 $facts.kind)) }}
      {{- $crds = append $crds . }}
    {{- end }}
  {{- end }}
  {{- $_ := set $matches $glob $crds }}
{{- end }}
{{- toJson $matches }}
{{- end }}

{{/*
Takes `catalog`, CRD names as `crds`, and `names` such as Queue, sqs/Queue or cache.azure.com/Redis.
Returns as JSON, for each name, the CRDs that have it.
*/}}
{{- define "moorline.namesakes" -}}
{{- $named := dict }}
{{- range $name := .names }}
  {{- $crds := list }}
  {{- range $.crds }}
    {{- $facts := get $.catalog.kinds . }}
    {{- if and (eq (base $name | lower) (lower $facts.kind)) (has (dir $name | lower) (list "." $facts.service (splitn "." 2 .)._1)) }}
      {{- $crds = append $crds . }}
    {{- end }}
  {{- end }}
  {{- $_ := set $named $name $crds }}
{{- end }}
{{- toJson $named }}
{{- end }}

{{/*
Takes `catalog`, `values` and the expanded `services`. Returns as JSON:
  kinds      the CRD names that the services and reconcile.resources allow. An opt-in kind needs its name or its service's
  matched    with crdPattern, those of Azure's that it matches
*/}}
{{- define "moorline.chosenKinds" -}}
{{- $crds := list }}
{{- range $crd, $facts := .catalog.kinds }}
  {{- if has $facts.service $.services }}{{ $crds = append $crds $crd }}{{ end }}
{{- end }}
{{- $globs := include "moorline.globs" .values | fromJsonArray }}
{{- $matched := list }}
{{- range $glob, $some := include "moorline.matches" (dict "catalog" .catalog "crds" $crds "globs" $globs) | fromJson }}
  {{- if not $some }}
    {{- fail (printf "%q in crdPattern matches none of Azure's kinds in services. Write GROUP/Kind, as in cache.azure.com/*, with ; between patterns." $glob) }}
  {{- end }}
  {{- $matched = concat $matched $some }}
{{- end }}
{{- $names := join "," .values.reconcile.resources | splitList "," | compact }}
{{- $kinds := list }}
{{- range empty $names | ternary $crds list }}
  {{- $facts := get $.catalog.kinds . }}
  {{- if or (not $facts.optIn) (has $facts.service ($.values.services | default list)) }}{{ $kinds = append $kinds . }}{{ end }}
{{- end }}
{{- range $name, $namesakes := include "moorline.namesakes" (dict "catalog" .catalog "crds" $crds "names" $names) | fromJson }}
  {{- $meant := list }}
  {{- $spellings := list }}
  {{- range $namesakes }}
    {{- $facts := get $.catalog.kinds . }}
    {{- $spellings = append $spellings (printf "%s/%s" $facts.service $facts.kind) }}
    {{- $isSingledOut := or (empty $globs) (ne $facts.cloud "azure") | ternary (has $facts.service ($.values.services | default list)) (has . $matched) }}
    {{- if or (eq (len $namesakes) 1) (not $facts.added) $isSingledOut }}{{ $meant = append $meant . }}{{ end }}
  {{- end }}
  {{- if and $namesakes (not $meant) }}
    {{- fail (printf "Several kinds are called %s. In reconcile.resources, write one of: %s." $name (join ", " $spellings)) }}
  {{- end }}
  {{- $kinds = concat $kinds $meant }}
{{- end }}
{{- dict "kinds" (sortAlpha $kinds | uniq) "matched" $matched | toJson }}
{{- end }}
