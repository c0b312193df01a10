harmlessResets: [compatibleArchitectures, compatibleRuntimes, description, licenseInfo]
