import { isIP } from "node:net";
import { memoize, once } from "../../util/memo.ts";
import type { Turn } from "../limiter.ts";
import { type CallHook, type ClientSettings, endpointOf, instrument } from "./client.ts";
import type { AwsApi } from "./definition.ts";
import { HttpHandler } from "./http-handler.ts";
import { Identities, type Identity } from "./identity.ts";
import type { Aws, AwsService } from "./kind.ts";
import { actionOf } from "./permissions.ts";

export interface AwsOptions {
  /** The region of objects that name no region. */
  region: string;
  endpoint?: string;
  identityEndpoint?: string;
  usePathStyle: boolean;
  /** In milliseconds; 0 for no timeout. */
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

export function isRegionName(text: string): boolean {
  return /^[a-z]{2,4}(-[a-z]+){1,2}-\d{1,2}$/.test(text);
}

/** Some operations put a label such as `api.` before the host, which would turn an IP address into a name to look up. */
function isAddress(endpoint: string | undefined): boolean {
  return endpoint !== undefined && isIP(new URL(endpoint).hostname.replace(/^\[|\]$/g, "")) !== 0;
}

/** Makes and keeps the SDK's clients. Nothing is loaded or called before an object needs it. */
export class AwsConnector {
  readonly identities: Identities;
  private readonly requestHandler: HttpHandler;
  private readonly apis = new Map<string, Promise<AwsApi>>();

  constructor(
    private readonly options: AwsOptions,
    private readonly hookFor: (route: Route, account: string) => CallHook,
  ) {
    const timeout = options.requestTimeout || Infinity;
    this.requestHandler = new HttpHandler(timeout);
    const forSts = this.settings(options.region, options.identityEndpoint ?? options.endpoint, ATTEMPTS);
    this.identities = new Identities(forSts, timeout);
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
    const {
      requestHandler,
      options: { usePathStyle },
    } = this;
    const addressing = { forcePathStyle: usePathStyle, disableHostPrefix: isAddress(endpoint) };
    return { region, endpoint, maxAttempts, retryMode: "standard", requestHandler, ...addressing };
  }
}
