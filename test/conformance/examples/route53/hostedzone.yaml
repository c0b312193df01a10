harmlessResets: [hostedZoneConfig, vpcs]
