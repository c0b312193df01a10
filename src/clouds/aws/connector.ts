import { SECOND } from "../../support/clock.ts";
import { memoize, once } from "../../support/memo.ts";
import type { Turn } from "../limiter.ts";
import type { AwsApi } from "./adapt.ts";
import { type CallHook, type ClientSettings, endpointOf, instrument } from "./client.ts";
import { Identities, type Identity } from "./identity.ts";
import type { Aws, AwsService } from "./kind.ts";
import { actionOf } from "./permissions.ts";

export interface AwsOptions {
  /** For objects that name none. */
  region: string;
  endpoint?: string;
  identityEndpoint?: string;
  usePathStyle: boolean;
  /** In milliseconds; 0 for none. */
  requestTimeout: number;
}

/** Where calls go, and as whom. */
export interface Route {
  service: AwsService;
  /** Must have passed `isRegionName`: it becomes part of a host name. */
  region: string;
  roleArn?: string;
  endpoint?: string;
  turn: Turn;
}

const ATTEMPTS = 3;
/** A write must not wait for a socket once the Lease has been checked. The workers bound how many there are. */
const AGENT = { maxSockets: Infinity };

export function isRegionName(text: string): boolean {
  return /^[a-z]{2,4}(-[a-z]+){1,2}-\d{1,2}$/.test(text);
}

/** Makes and keeps the SDK's clients. Nothing is loaded or called before an object needs it. */
export class AwsConnector {
  readonly identities: Identities;
  private readonly apis = new Map<string, Promise<AwsApi>>();

  constructor(
    private readonly options: AwsOptions,
    private readonly hookFor: (route: Route, account: string) => CallHook,
  ) {
    this.identities = new Identities(
      this.settings(options.region, options.identityEndpoint ?? options.endpoint, ATTEMPTS),
    );
  }

  connect(route: Route): Promise<AwsApi> {
    const { service, region, roleArn, endpoint, turn } = route;
    return memoize(this.apis, JSON.stringify([service.name, region, roleArn, endpoint, turn]), async () => {
      const identity = await (roleArn === undefined ? this.identities.own() : this.identities.ofRole(roleArn));
      const aws = await this.createAws(route, identity, ATTEMPTS);
      return { ...aws, once: once(() => this.createAws({ ...route, turn: "create" }, identity, 1)) };
    });
  }

  private async createAws(
    route: Route,
    { credentials, account, partition }: Identity,
    attempts: number,
  ): Promise<Aws<unknown>> {
    const { service, region, endpoint = this.options.endpoint } = route;
    const settings = this.settings(region, endpoint, attempts);
    const plain = await service.createClient({ ...settings, credentials, cacheMiddleware: service.sharesHandlers });
    const client = instrument(plain, (operation) => actionOf(service, operation), this.hookFor(route, account));
    return { client, account, region, partition, endpoint: once(() => endpointOf(client)) };
  }

  private settings(
    region: string,
    endpoint: string | undefined,
    maxAttempts: number,
  ): Omit<ClientSettings, "credentials"> {
    const { requestTimeout, usePathStyle } = this.options;
    const timeouts = { requestTimeout, connectionTimeout: 10 * SECOND, throwOnRequestTimeout: true };
    const requestHandler = { ...timeouts, httpAgent: AGENT, httpsAgent: AGENT };
    return { region, endpoint, maxAttempts, retryMode: "standard", requestHandler, forcePathStyle: usePathStyle };
  }
}
