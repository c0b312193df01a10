apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: EventBus
metadata: { name: bus }
spec: { name: bus-of-$(name) }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: on-a-bus }
spec:
  name: $(name)
  eventBusRef: { from: { name: bus } }
  eventPattern: '{"detail":{"total":[5]}}'
  description: Orders
  roleARN: arn:aws:iam::123456789012:role/events
  state: DISABLED
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
  targets:
    - id: api
      arn: arn:aws:execute-api:us-west-2:123456789012:shop/live/POST/orders/*
      httpParameters:
        headerParameters: { Accept: text/plain }
        pathParameterValues: [new]
        queryStringParameters: { Dry: no }
      inputTransformer: { inputPathsMap: { Total: $.detail.total }, inputTemplate: '"<Total>"' }
    - id: queue
      arn: arn:aws:sqs:us-west-2:123456789012:orders.fifo
      input: '{"kind":"order"}'
      sqsParameters: { messageGroupID: orders }
      deadLetterConfig: { arn: arn:aws:sqs:us-west-2:123456789012:dead }
      retryPolicy: { maximumEventAgeInSeconds: 60, maximumRetryAttempts: 0 }
    - id: stream
      arn: arn:aws:kinesis:us-west-2:123456789012:stream/orders
      inputPath: $.detail
      kinesisParameters: { partitionKeyPath: $.id }
test:
  edits:
    eventPattern: { to: '{"detail":{"total":["5"]}}', removed: $(required) }
    roleARN: { to: arn:aws:iam::123456789012:role/other }
    state: { to: ENABLED_WITH_ALL_CLOUDTRAIL_MANAGEMENT_EVENTS }
    targets:
      to:
        - id: api
          arn: arn:aws:execute-api:us-west-2:123456789012:shop/live/POST/orders/*
          httpParameters:
            headerParameters: { Accept: text/plain }
            pathParameterValues: [new]
            queryStringParameters: { Dry: no }
          inputTransformer: { inputPathsMap: { Total: $.detail.total }, inputTemplate: '"<Total>"' }
        - { id: audit, arn: arn:aws:sqs:us-west-2:123456789012:audit }
        - id: queue
          arn: arn:aws:sqs:us-west-2:123456789012:queue
          deadLetterConfig: { arn: arn:aws:sqs:us-west-2:123456789012:lost }
  immutable: { eventBusName: other }
---
apiVersion: eventbridge.services.k8s.aws/v1alpha1
kind: Rule
metadata: { name: on-a-schedule-with-all-the-targets-that-it-can-have }
spec:
  name: $(name)
  eventPattern: '{"detail":{"total":[5]}}'
  scheduleExpression: rate(5 minutes)
  targets:
    - id: batch
      arn: arn:aws:batch:us-west-2:123456789012:job-queue/reports
      batchParameters:
        jobDefinition: report
        jobName: nightly
        arrayProperties: { size: 2 }
        retryStrategy: { attempts: 3 }
    - id: command
      arn: arn:aws:ssm:us-west-2:123456789012:document/Clean
      runCommandParameters: { runCommandTargets: [{ key: tag:team, values: [blue] }] }
    - id: ecs
      arn: arn:aws:ecs:us-west-2:123456789012:cluster/shop
      roleARN: arn:aws:iam::123456789012:role/events
      ecsParameters:
        taskDefinitionARN: arn:aws:ecs:us-west-2:123456789012:task-definition/report:1
        taskCount: 2
        launchType: EC2
        platformVersion: LATEST
        group: reports
        referenceID: nightly
        propagateTags: TASK_DEFINITION
        enableECSManagedTags: true
        enableExecuteCommand: true
        capacityProviderStrategy: [{ capacityProvider: spot, base: 1, weight: 2 }]
        networkConfiguration:
          awsVPCConfiguration: { subnets: [subnet-1], securityGroups: [sg-1], assignPublicIP: ENABLED }
        placementConstraints: [{ type_: memberOf, expression: attribute:stage == test }]
        placementStrategy: [{ type_: spread, field: instanceId }]
        tags: [{ key: stage, value: test }, { key: team, value: blue }]
    - id: pipeline
      arn: arn:aws:sagemaker:us-west-2:123456789012:pipeline/train
      sageMakerPipelineParameters: { pipelineParameterList: [{ name: epochs, value: "3" }] }
    - id: redshift
      arn: arn:aws:redshift:us-west-2:123456789012:cluster:sales
      redshiftDataParameters:
        database: sales
        dbUser: reports
        secretManagerARN: arn:aws:secretsmanager:us-west-2:123456789012:secret:sales
        sql: select 1
        sqls: [select 2]
        statementName: nightly
        withEvent: true
test:
  edits:
    scheduleExpression: { to: cron(0 20 * * ? *) }
    targets:
      to:
        - { id: audit, arn: arn:aws:sqs:us-west-2:123456789012:audit }
        - id: command
          arn: arn:aws:ssm:us-west-2:123456789012:document/Clean
          runCommandParameters: { runCommandTargets: [{ key: tag:team, values: [blue] }] }
        - id: ecs
          arn: arn:aws:ecs:us-west-2:123456789012:cluster/shop
          roleARN: arn:aws:iam::123456789012:role/events
          ecsParameters:
            taskDefinitionARN: arn:aws:ecs:us-west-2:123456789012:task-definition/report:1
            taskCount: 2
            launchType: EC2
            platformVersion: LATEST
            group: reports
            referenceID: nightly
            propagateTags: TASK_DEFINITION
            enableECSManagedTags: true
            enableExecuteCommand: true
            capacityProviderStrategy: [{ capacityProvider: spot, base: 1, weight: 2 }]
            networkConfiguration:
              awsVPCConfiguration: { subnets: [subnet-1], securityGroups: [sg-1], assignPublicIP: ENABLED }
            placementConstraints: [{ type_: memberOf, expression: attribute:stage == test }]
            placementStrategy: [{ type_: spread, field: instanceId }]
            tags: [{ key: stage, value: test }, { key: team, value: blue }]
        - id: pipeline
          arn: arn:aws:sagemaker:us-west-2:123456789012:pipeline/train
          sageMakerPipelineParameters: { pipelineParameterList: [{ name: epochs, value: "3" }] }
        - id: redshift
          arn: arn:aws:redshift:us-west-2:123456789012:cluster:sales
          redshiftDataParameters:
            database: sales
            dbUser: reports
            secretManagerARN: arn:aws:secretsmanager:us-west-2:123456789012:secret:sales
            sql: select 1
            sqls: [select 2]
            statementName: nightly
            withEvent: true
---
withoutUid: No read shows an id or a creation time
harmlessResets: [description, eventPattern, roleARN, scheduleExpression, state, targets]
