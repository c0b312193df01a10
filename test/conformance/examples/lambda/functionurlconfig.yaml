harmlessResets: [cors]
