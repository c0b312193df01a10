{{- /*
The CRDs are not part of the release: Helm stores a release in one Secret of at most 1 MiB, which they would overflow.
This Job applies them from the image before each install and upgrade. A rollback or uninstall does not run it.
*/}}
{{- if .Values.crds.install }}
{{- $inputs := dict "values" .Values "catalog" (include "moorline.catalog" . | fromJson) "plan" (include "moorline.plan" . | fromJson) }}
{{- $selection := include "moorline.crdSelection" $inputs | fromJson }}
{{- include "moorline.checkCrdOwners" $inputs }}
{{- $name := printf "%s-crds" (include "moorline.fullname" .) }}
{{- $deployment := .Values.deployment }}
{{- $labels := merge (dict "app.kubernetes.io/component" "crds") (include "moorline.labels" . | fromYaml) ($deployment.labels | default dict) }}
{{- $access := include "moorline.crdHookAccess" . }}
{{- /* The Job creates by server-side apply, so resourceNames limits its create too. */}}
{{- $rule := dict "apiGroups" (list "apiextensions.k8s.io") "resources" (list "customresourcedefinitions") "resourceNames" $selection.names "verbs" (list "get" "create" "patch") }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "moorline.labels" . | nindent 4 }}
  annotations: {{- $access | nindent 4 }}
{{ include "moorline.grant" (dict "root" . "purpose" "crds" "serviceAccount" $name "annotations" $access "rules" (list $rule | toYaml)) }}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "moorline.strings" $labels | trim | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 2
  # The log says what happened to each CRD, so the Job stays for a day.
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels: {{- include "moorline.strings" $labels | trim | nindent 8 }}
      {{- with .Values.crds.podAnnotations }}
      annotations: {{- include "moorline.strings" . | trim | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $name }}
      restartPolicy: Never
      {{- include "moorline.podSettings" . | nindent 6 }}
      containers:
        - name: crds
          {{- include "moorline.containerSettings" . | nindent 10 }}
          args:
            - crds
            - --apply
            - --pending-status
            - {{ printf "--services=%s" (join "," $selection.services) | quote }}
            - {{ printf "--only=%s" (join "," $selection.names) | quote }}
            {{- with include "moorline.globs" .Values | fromJsonArray }}
            - {{ printf "--crd-pattern=%s" (join ";" .) | quote }}
            {{- end }}
            {{- with .Values.crds.takeOver }}
            - {{ printf "--take-over=%s" (join "," .) | quote }}
            {{- end }}
            {{- range .Values.crds.plugins }}
            - {{ printf "--plugin=%s" .file | quote }}
            {{- end }}
          env:
            - name: NODE_OPTIONS
              value: {{ include "moorline.nodeOptions" .Values.heap }}
          resources: {{- toYaml (.Values.resources | default dict) | nindent 12 }}
          {{- if and .Values.crds.plugins $deployment.extraVolumeMounts }}
          volumeMounts: {{- toYaml $deployment.extraVolumeMounts | nindent 12 }}
          {{- end }}
      {{- if and .Values.crds.plugins $deployment.extraVolumes }}
      volumes: {{- toYaml $deployment.extraVolumes | nindent 8 }}
      {{- end }}
      {{- with ($deployment.affinity | default dict).nodeAffinity }}
      affinity:
        nodeAffinity: {{- toYaml . | nindent 10 }}
      {{- end }}
{{- end }}
