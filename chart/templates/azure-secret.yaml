{{- with (include "moorline.azureSettings" .Values | fromJson).secret }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "moorline.fullname" $ }}-azure
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "moorline.labels" $ | nindent 4 }}
data:
  {{- range $name, $value := . }}
  {{ $name }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
