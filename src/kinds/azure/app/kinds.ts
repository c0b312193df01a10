import { arm, asoKinds, type FieldFacts } from "moorline";
import { containerApp, job } from "./workloads.ts";

const { each, ON, PROTECTS, RESETS } = arm;

/** Removing one of these providers takes away a way to sign in. Entra's stays, as its rules may be what keeps others out. */
const OTHER_PROVIDERS = ["apple", "azureStaticWebApps", "facebook", "gitHub", "google", "twitter"];

function removableProvider(name: string): FieldFacts {
  return {
    [`identityProviders.${name}`]: { ...RESETS, atomic: true },
    [`identityProviders.${name}.enabled`]: { ...ON, ...PROTECTS },
  };
}

export default asoKinds("app", {
  AuthConfig: {
    fields: {
      ...Object.assign({}, ...OTHER_PROVIDERS.map(removableProvider)),
      ...each(
        [
          "httpSettings.requireHttps",
          "identityProviders.azureActiveDirectory.enabled",
          "identityProviders.customOpenIdConnectProviders.enabled",
          "login.nonce.validateNonce",
        ],
        ON,
      ),
      ...each(
        [
          "globalValidation.excludedPaths",
          "identityProviders.customOpenIdConnectProviders",
          "login.allowedExternalRedirectUrls",
        ],
        RESETS,
      ),
    },
  },
  ContainerApp: containerApp,
  Job: job,
  ManagedEnvironment: {
    // Azure chooses its address and the domain of its apps.
    lasting: true,
    fields: {
      "appLogsConfiguration.logAnalyticsConfiguration": { supersededBy: ["appLogsConfiguration.destination"] },
      infrastructureResourceGroup: PROTECTS,
      workloadProfiles: { extendedBy: { key: "name", values: ["Consumption"] } },
    },
  },
});
