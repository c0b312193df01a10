apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricAlarm
metadata: { name: on-one-metric }
spec:
  name: $(name)
  actionsEnabled: false
  alarmActions: [arn:aws:sns:us-west-2:123456789012:page]
  alarmDescription: The shop is slow
  comparisonOperator: GreaterThanThreshold
  datapointsToAlarm: 2
  dimensions: [{ name: Shop, value: north }]
  evaluateLowSampleCountPercentile: ignore
  evaluationPeriods: 3
  evaluationWindow: { wallClockWindow: { timezone: Europe/Oslo } }
  extendedStatistic: p99
  insufficientDataActions: [arn:aws:sns:us-west-2:123456789012:mail]
  metricName: Latency
  namespace: Shop
  oKActions: [arn:aws:sns:us-west-2:123456789012:chat]
  period: 60
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  threshold: 0.5
  treatMissingData: breaching
  unit: Seconds
test:
  edits:
    actionsEnabled:
      also:
        alarmDescription: The till is slow
        insufficientDataActions: [arn:aws:sns:us-west-2:123456789012:chat]
        oKActions: [arn:aws:sns:us-west-2:123456789012:mail]
    alarmActions: { to: [arn:aws:sns:us-west-2:123456789012:mail, arn:aws:sns:us-west-2:123456789012:page] }
    threshold:
      to: 0
      also:
        comparisonOperator: LessThanThreshold
        dimensions: [{ name: Shop, value: south }]
        evaluateLowSampleCountPercentile: evaluate
        evaluationPeriods: 5
        extendedStatistic: p90
        metricName: Wait
        namespace: Till
        period: 300
    unit: { to: Milliseconds, also: { datapointsToAlarm: 3, evaluationWindow: $(absent) } }
    treatMissingData: { to: ignore }
---
apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricAlarm
metadata: { name: on-a-band-of-usual-values }
spec:
  name: $(name)
  comparisonOperator: GreaterThanUpperThreshold
  evaluationPeriods: 2
  metrics:
    - id: orders
      accountID: "123456789012"
      metricStat:
        metric: { namespace: Shop, metricName: Orders, dimensions: [{ name: Shop, value: north }] }
        period: 60
        stat: Sum
        unit: Count
      returnData: true
    - { id: band, expression: ANOMALY_DETECTION_BAND(orders), label: Usual, period: 60, returnData: true }
  thresholdMetricID: band
test:
  edits:
    metrics:
      to:
        - id: orders
          accountID: "123456789012"
          metricStat:
            metric: { namespace: Shop, metricName: Orders, dimensions: [{ name: Shop, value: north }] }
            period: 60
            stat: Sum
            unit: Count
          returnData: true
        - { id: usual, expression: ANOMALY_DETECTION_BAND(orders), label: Usual, period: 60, returnData: true }
      also: { thresholdMetricID: usual }
      removed: $(required)
---
apiVersion: cloudwatch.services.k8s.aws/v1alpha1
kind: MetricAlarm
metadata: { name: on-a-query }
spec:
  name: $(name)
  evaluationCriteria: { promQLCriteria: { query: up == 0, pendingPeriod: 60, recoveryPeriod: 120 } }
  evaluationInterval: 30
test:
  edits:
    evaluationCriteria.promQLCriteria.pendingPeriod:
      to: 300
      also:
        evaluationCriteria.promQLCriteria.query: up < 1
        evaluationCriteria.promQLCriteria.recoveryPeriod: 600
        evaluationInterval: 60
---
excused:
  It excludes a percentile, so the case of alternatives sets it: [spec.statistic]
  It excludes the other window, so the case of alternatives sets it: [spec.evaluationWindow.slidingWindow]
withoutUid: No read shows an id or a creation time
harmlessResets:
  [
    actionsEnabled,
    alarmActions,
    alarmDescription,
    datapointsToAlarm,
    dimensions,
    evaluateLowSampleCountPercentile,
    evaluationCriteria,
    evaluationWindow,
    insufficientDataActions,
    metrics,
    oKActions,
    treatMissingData,
    unit,
  ]
