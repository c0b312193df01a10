import { AwsConnector, type AwsOptions, isRegionName } from "../../clouds/aws/connector.ts";
import type { ServiceKind } from "../../clouds/aws/definition.ts";
import type { Placement, Provider, ReconcileEnd, ServingProvider } from "../../controller/provider.ts";
import type { Runnable } from "../../controller/runnable.ts";
import { ackDialect } from "../../dialects/ack/dialect.ts";
import { ACK, serviceOf } from "../../dialects/ack/names.ts";
import { accountOf, describeSelection, endpointOf, mapEntryOf, regionOf } from "../../dialects/ack/placement.ts";
import type { AckOptions } from "../../dialects/ack/settings.ts";
import type { Dialect } from "../../engine/dialect.ts";
import { inheritedId } from "../../engine/managed-object.ts";
import type { Connection } from "../../engine/ports.ts";
import type { Result } from "../../engine/result.ts";
import { Interrupted, Terminal } from "../../kind/errors.ts";
import type { Kind } from "../../kind/kind.ts";
import { externalTypes, findKind } from "../../registry/registry.ts";
import { nameOf } from "../../util/object.ts";
import { quote } from "../../util/text.ts";
import { AwsCalls, type AwsCallsOptions } from "./calls.ts";
import { externalKind } from "./external-kind.ts";
import { type RoleSource, Roles, type RolesOptions } from "./roles.ts";
import { mayCrossIn } from "./runtime/runnables.ts";
import { SecretOutputs } from "./runtime/secret-outputs.ts";
import { WatchedRoles } from "./watched-roles.ts";

export interface AwsProviderOptions {
  kinds: Kind[];
  aws: AwsOptions & { allowUnsafeEndpoints: boolean };
  ack: AckOptions;
  roles: RolesOptions;
  calls: AwsCallsOptions;
}

/** AWS, through ACK's manifests. */
export class AwsProvider implements ServingProvider {
  readonly kinds: Kind[];
  readonly dialect: Provider["dialect"];
  private readonly connector: AwsConnector;
  private roles: Roles | undefined;
  private outputs: SecretOutputs | undefined;

  /** Must run beside the controller that uses this provider. */
  readonly watchRoles: Runnable = (handle) => {
    this.takeRolesFrom(new WatchedRoles(handle, this.options.roles));
    return {};
  };

  /** Must run beside the controller too. */
  readonly watchOutputs: Runnable = (handle) => {
    const outputs = new SecretOutputs(handle, mayCrossIn(handle, this.options.ack.crossNamespace === true));
    this.outputs = outputs;
    return {
      objectChanged: ({ informer, before, after }) => {
        if (before && !after) outputs.forget(nameOf(informer.registered.kind, before));
      },
    };
  };

  constructor(private readonly options: AwsProviderOptions) {
    this.kinds = [...options.kinds, ...externalTypes().map(externalKind)];
    const calls = new AwsCalls(options.calls);
    this.dialect = ackDialect(options.ack);
    this.connector = new AwsConnector(options.aws, (route, account) => calls.hookFor(route, account));
  }

  serviceOf(kind: Kind): string {
    return findKind(kind)?.service ?? serviceOf(kind);
  }

  takeRolesFrom(source: RoleSource): void {
    this.roles = new Roles(source, this.options.roles);
  }

  async connect(
    placement: Placement,
    { region = this.regionOf(placement), urgent }: { region?: string; urgent: boolean },
  ): Promise<Connection> {
    if (!isRegionName(region)) {
      throw new Terminal(
        `${quote(region)} is not an AWS region. Fix ${ACK.region}, or the Namespace's ${ACK.defaultRegion}`,
      );
    }
    if (this.roles === undefined) throw new Error("The role maps are not being watched");
    const { service } = placement.kind as ServiceKind;
    const roleArn = await this.roles.roleOf(placement);
    if (lacksResource(this.dialect, placement)) await this.roles.checkGates(placement);
    const turn = urgent ? "urgent" : "routine";
    const api = await this.connector.connect({ service, region, roleArn, endpoint: this.endpointOf(placement), turn });
    this.checkNamedAccount(placement, roleArn, api.account);
    return { api, scope: { account: api.account, region: placement.kind.global ? undefined : region } };
  }

  async publish(end: ReconcileEnd): Promise<Result | undefined> {
    if ((end.store.registered.kind as ServiceKind).secretOutput === undefined) return undefined;
    if (this.outputs === undefined) throw new Interrupted("This process does not lead yet");
    return this.outputs.publish(end);
  }

  poolOf(placement: Placement): string {
    const role =
      this.roles?.selected(placement)[0]?.spec?.arn ?? mapEntryOf(placement, this.options.roles)?.keys.at(-1);
    return `${role ?? ""} ${this.regionOf(placement)}`;
  }

  describeCredentials(placement: Placement): string | undefined {
    const [selector, ...others] = this.roles?.selected(placement) ?? [];
    return selector && others.length === 0 ? describeSelection(selector) : undefined;
  }

  /** The credentials must be for the account that the Namespace names, unless a role map entry chose them. */
  private checkNamedAccount(placement: Placement, roleArn: string | undefined, account: string): void {
    const named = accountOf(placement);
    if (named === undefined || named === account) return;
    const cause = `The Namespace names the account ${quote(named)}`;
    if (roleArn === undefined)
      throw new Error(`${cause}, but --enable-carm is off. Turn it on, or remove ${ACK.ownerAccountId}`);
    const [selector] = this.options.roles.accountMap ? (this.roles?.selected(placement) ?? []) : [];
    if (selector)
      throw new Error(
        `${cause}, but the IAMRoleSelector ${selector.metadata.name} leads to ${account}. Narrow it, or remove ${ACK.ownerAccountId}`,
      );
  }

  private regionOf(placement: Placement): string {
    return regionOf(placement) ?? this.options.aws.region;
  }

  private endpointOf(placement: Placement): string | undefined {
    const endpoint = endpointOf(placement);
    const allowed = this.options.aws.allowUnsafeEndpoints ? /^https?:\/\// : /^https:\/\//;
    if (endpoint === undefined || (allowed.test(endpoint) && URL.canParse(endpoint))) return endpoint;
    throw new Terminal(
      `The Namespace's ${ACK.endpointUrl} is ${quote(endpoint)}, but must be a URL that starts with https://`,
    );
  }
}

/** Whether the object has yet to get a resource. Import connects with no object, and so with no Namespace. */
export function lacksResource(dialect: Dialect, { kind, object, namespace }: Placement): boolean {
  if (namespace === undefined || object.metadata.deletionTimestamp) return false;
  const claim = dialect.recordedClaimOf(object);
  if (claim) return claim.stage === "closed";
  return inheritedId(kind, dialect.managedObjectOf(kind, { object, namespace, crdTerminating: false })) === undefined;
}
