apiVersion: autoscaling.services.k8s.aws/v1alpha1
kind: AutoScalingGroup
metadata: { name: web }
spec:
  name: $(name)
  minSize: 0
  maxSize: 4
  desiredCapacity: 0
  launchTemplate: { launchTemplateName: web, version: $Latest }
  vpcZoneIdentifier: subnet-a,subnet-b
  healthCheckType: ELB
  loadBalancerNames: [classic]
  targetGroupARNs: [arn:aws:elasticloadbalancing:us-west-2:123456789012:targetgroup/web/01]
  lifecycleHookSpecificationList:
    - lifecycleHookName: drain
      lifecycleTransition: autoscaling:EC2_INSTANCE_TERMINATING
      defaultResult: CONTINUE
      heartbeatTimeout: 300
      notificationMetadata: web
      notificationTargetARN: arn:aws:sqs:us-west-2:123456789012:drain
      roleARN: arn:aws:iam::123456789012:role/hooks
  tags: [{ key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: autoscaling.services.k8s.aws/v1alpha1
kind: AutoScalingGroup
metadata: { name: mixed }
spec:
  name: $(name)
  minSize: 0
  maxSize: 4
  availabilityZones: [us-west-2a, us-west-2b]
  skipZonalShiftValidation: true
  mixedInstancesPolicy: { instancesDistribution: { spotAllocationStrategy: lowest-price } }
  trafficSources: [{ identifier: arn:aws:vpc-lattice:us-west-2:123456789012:targetgroup/tg-01, type: vpc-lattice }]
test:
  fill:
    except:
      [
        desiredCapacity,
        launchConfigurationName,
        launchTemplate,
        lifecycleHookSpecificationList,
        loadBalancerNames,
        targetGroupARNs,
      ]
  edits:
    availabilityZones: { removed: $(left) }
---
apiVersion: autoscaling.services.k8s.aws/v1alpha1
kind: AutoScalingGroup
metadata: { name: configured }
spec:
  name: $(name)
  minSize: 0
  maxSize: 4
  launchConfigurationName: web
  instanceID: i-01
  mixedInstancesPolicy: { instancesDistribution: { spotAllocationStrategy: capacity-optimized } }
test:
  edits: { mixedInstancesPolicy.instancesDistribution.spotAllocationStrategy: { to: price-capacity-optimized } }
---
harmlessResets:
  - availabilityZones
  - capacityRebalance
  - capacityReservationSpecification
  - defaultInstanceWarmup
  - loadBalancerNames
  - maxInstanceLifetime
  - mixedInstancesPolicy
  - placementGroup
  - targetGroupARNs
  - terminationPolicies
  - trafficSources
