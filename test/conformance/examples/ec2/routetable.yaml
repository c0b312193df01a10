harmlessResets: [routes]
