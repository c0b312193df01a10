import { aroundCalls } from "../../providers/azure/calls.ts";
import { AzureCredentials } from "../../providers/azure/credentials.ts";
import { azureChecks } from "../../providers/azure/doctor/checks.ts";
import { offlineAzureProvider } from "../../providers/azure/offline.ts";
import { AzureProvider } from "../../providers/azure/provider.ts";
import { azureNamespaces, azurePolicy, azureSettings } from "../../providers/azure/settings.ts";
import { servedKinds, servicesOf } from "../flags/kinds.ts";
import type { RunFlags } from "../run/flags.ts";
import type { CloudFactory, CloudSetup } from "./cloud.ts";
import { asoSettings } from "./dialect-options.ts";

export const azureCloud: CloudFactory = {
  setUp,
  offlineProvider: (flags, dryRun) =>
    offlineAzureProvider(
      asoSettings(flags, dryRun.cluster, azurePolicy(process.env)),
      () => azureSettings(process.env).signIn,
      dryRun,
    ),
  doctorChecks: (flags, isAlone) =>
    azureChecks({
      requested: isAlone || servicesOf(flags).length + flags.reconcileResources.length > 0,
      optional: servedKinds(flags).optional,
      aso: (cluster, policy) => asoSettings(flags, cluster, policy),
    }),
};

function setUp(flags: RunFlags): CloudSetup {
  const settings = azureSettings(process.env);
  const namespaces = azureNamespaces(flags.watchNamespace, settings);
  const start: CloudSetup["start"] = (cluster, kinds, { registry, isLeading }) => {
    const credentials = new AzureCredentials({ ...settings.signIn, around: aroundCalls(registry, isLeading) });
    const aso = asoSettings(flags, cluster, settings.policy);
    const provider = new AzureProvider({ kinds, aso, credentials, namespaces });
    return { provider, runnables: provider.runnables };
  };
  return { resync: settings.resync, workersOf: () => settings.workers, notes: settings.notes, start };
}
