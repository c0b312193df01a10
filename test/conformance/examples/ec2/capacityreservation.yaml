apiVersion: ec2.services.k8s.aws/v1alpha1
kind: CapacityReservation
metadata: { name: open }
spec:
  availabilityZone: us-west-2a
  instanceType: m5.large
  instancePlatform: Linux/UNIX
  instanceCount: 2
  instanceMatchCriteria: open
  ebsOptimized: true
  ephemeralStorage: false
  tenancy: dedicated
  endDateType: limited
  endDate: "2040-01-02T03:04:05Z"
  tags: [{ key: Name, value: $(name) }, { key: stage, value: test }, { key: team, value: blue }]
---
apiVersion: ec2.services.k8s.aws/v1alpha1
kind: CapacityReservation
metadata: { name: future }
spec:
  availabilityZoneID: usw2-az2
  instanceType: m5.large
  instancePlatform: Linux/UNIX
  instanceCount: 50
  additionalInfo: none
  commitmentDuration: 1209600
  deliveryPreference: incremental
  startDate: "2039-01-02T03:04:05Z"
  outpostARN: arn:aws:outposts:us-west-2:123456789012:outpost/op-1
  placementGroupARN: arn:aws:ec2:us-west-2:123456789012:placement-group/$(name)
  endDateType: unlimited
test:
  edits:
    endDateType: { to: limited, also: { endDate: "2040-01-02T03:04:05Z" } }
---
excused:
  Only a reservation that is used, shared or part of a fleet has it, and the emulator makes none:
    - status.capacityAllocations
    - status.capacityReservationFleetID
    - status.unusedReservationBillingOwnerID
