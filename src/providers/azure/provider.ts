import { connectionOf } from "../../clouds/azure/connector.ts";
import type { AzureKind } from "../../clouds/azure/definition.ts";
import type { Placement, ReconcileEnd, ServingProvider } from "../../controller/provider.ts";
import type { Runnable } from "../../controller/runnable.ts";
import { type AsoOptions, asoDialect, resourceIdOf } from "../../dialects/aso/dialect.ts";
import type { AsoKind } from "../../dialects/aso/kind.ts";
import { recordsOf } from "../../dialects/aso/records.ts";
import { unpackBags } from "../../dialects/aso/spec.ts";
import { manifestVersionOf } from "../../dialects/aso/versions.ts";
import type { Dialect } from "../../engine/dialect.ts";
import type { Connection } from "../../engine/ports.ts";
import type { Result } from "../../engine/result.ts";
import type { Kind } from "../../kind/kind.ts";
import type { JsonObject } from "../../util/json.ts";
import type { AzureCredentials } from "./credentials.ts";
import { Exports } from "./exports.ts";
import { ArmHierarchy } from "./hierarchy.ts";

export interface AzureProviderOptions {
  kinds: Kind[];
  aso: AsoOptions;
  credentials: AzureCredentials;
  namespaces?: string[];
}

/** Azure, through ASO's manifests. */
export class AzureProvider implements ServingProvider {
  readonly kinds: Kind[];
  readonly dialect: Dialect;
  readonly namespaces: string[] | undefined;
  /** These must run beside the controller that uses this provider. */
  readonly runnables: Runnable[];
  hierarchy: ArmHierarchy | undefined;
  private readonly exports = new Exports();

  constructor(private readonly options: AzureProviderOptions) {
    this.kinds = options.kinds;
    this.dialect = asoDialect(options.aso);
    this.namespaces = options.namespaces;
    const watchHierarchy: Runnable = (handle) => {
      this.hierarchy = new ArmHierarchy(handle, this, options.aso.cluster);
      return this.hierarchy;
    };
    this.runnables = [watchHierarchy, options.credentials.watch, this.exports.watch];
  }

  async connect(placement: Placement, { urgent }: { urgent: boolean }): Promise<Connection> {
    return connectionOf(await this.options.credentials.connect(placement, urgent), placement.kind as AzureKind);
  }

  serviceOf(kind: Kind): string {
    return (kind as AsoKind).service;
  }

  poolOf(placement: Placement): string {
    return this.options.credentials.poolOf(placement);
  }

  async publish({ store, outcome, connect }: ReconcileEnd): Promise<Result | undefined> {
    const kind = store.registered.kind as AsoKind;
    const statusNow = (): JsonObject => this.dialect.statusOf(kind, store.object, outcome, Date.now());
    const id = resourceIdOf({ ...store.object, status: statusNow() }, outcome.claim);
    const records = recordsOf(kind, store.object, outcome, this.hierarchy?.ownerOf(store, id));
    if (records) await store.patch(records);
    // After a move, the successor writes the exports.
    if (outcome.result.state !== "synced" || outcome.claim?.movedTo) return undefined;
    // An observe-only object has no `azureName` in its spec, but expressions may use it.
    const spec = {
      azureName: outcome.resource?.observed.azureName,
      ...unpackBags(kind.fields, store.object.spec ?? {}),
    };
    const object = { ...store.object, spec, status: statusNow() };
    const formerly = outcome.claim?.formerly ?? [];
    const own = (kind.specialize?.(spec, [], [], manifestVersionOf(kind, object)) ?? kind) as AsoKind;
    return this.exports.publish({ kind: own, object, formerly, connect: async () => (await connect()).api });
  }
}
