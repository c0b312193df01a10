apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Memory
metadata: { name: plain }
spec:
  name: $(name)
  eventExpiryDuration: 30
  memoryStrategies: [{ semanticMemoryStrategy: { name: facts, description: Facts } }]
test:
  fill: { except: [memoryStrategies] }
  edits:
    memoryStrategies: { to: [{ semanticMemoryStrategy: { name: facts, description: Known facts } }], removed: $(left) }
---
apiVersion: bedrockagentcorecontrol.services.k8s.aws/v1alpha1
kind: Memory
metadata: { name: strategies }
spec:
  name: $(name)
  eventExpiryDuration: 30
  memoryStrategies:
    - semanticMemoryStrategy: { name: facts }
    - summaryMemoryStrategy: { name: summaries }
    - userPreferenceMemoryStrategy: { name: preferences }
    - episodicMemoryStrategy: { name: episodes }
    - customMemoryStrategy: { name: own_semantic, configuration: { semanticOverride: {} } }
    - customMemoryStrategy: { name: own_summary, configuration: { summaryOverride: {} } }
    - customMemoryStrategy: { name: own_userPreference, configuration: { userPreferenceOverride: {} } }
    - customMemoryStrategy: { name: own_episodic, configuration: { episodicOverride: {} } }
    - customMemoryStrategy:
        {
          name: own,
          configuration:
            {
              selfManagedConfiguration:
                {
                  triggerConditions: [{ messageBasedTrigger: {} }, { timeBasedTrigger: {} }, { tokenBasedTrigger: {} }],
                },
            },
        }
test:
  fill: {}
---
extended: [memoryStrategies]
harmlessResets: [streamDeliveryResources]
