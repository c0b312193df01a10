harmlessResets: [suspendedState]
