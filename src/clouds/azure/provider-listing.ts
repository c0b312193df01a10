import { CloudError } from "../../kind/errors.ts";
import { asJsonObject, asList, type JsonObject } from "../../util/json.ts";
import { memoize } from "../../util/memo.ts";
import { type ArmApi, RESOURCES_API } from "./api.ts";
import { parseId, sameName } from "./id.ts";

/** A new api-version reaches the regions one by one, so a few are tried. */
const MAX_ATTEMPTS = 3;

const UNOFFERED = ["NoRegisteredProviderFound", "InvalidApiVersionParameter", "UnsupportedApiVersion"];

/** Reads resources of any type, at the api-versions that ARM lists for their resource provider. */
export class ProviderListing {
  private readonly providers = new Map<string, Promise<JsonObject[]>>();

  constructor(private readonly api: ArmApi) {}

  /** Returns nothing if the resource does not exist. */
  async read(id: string): Promise<{ apiVersion: string; reply: JsonObject } | undefined> {
    const type = parseId(id)?.type ?? "";
    let failure: unknown = new Error(`Azure lists no api-version for ${type}`);
    for (const apiVersion of (await this.apiVersionsOf(type)).slice(0, MAX_ATTEMPTS)) {
      try {
        const reply = await this.api.get({ path: id, apiVersion });
        return reply && { apiVersion, reply };
      } catch (error) {
        if (!(error instanceof CloudError && UNOFFERED.includes(error.facts.code))) throw error;
        failure = error;
      }
    }
    throw failure;
  }

  /** Newest first, and previews last. A nested type that is not listed has the api-versions of its parent. */
  private async apiVersionsOf(type: string): Promise<string[]> {
    const [provider = "", ...names] = type.split("/");
    const types = await memoize(this.providers, provider.toLowerCase(), () => this.typesOf(provider));
    const [nearest] = names
      .map((_name, index) => names.slice(0, names.length - index).join("/"))
      .flatMap((name) => types.filter(({ resourceType }) => sameName(String(resourceType), name)));
    const all = asList(nearest?.apiVersions).map(String).sort().reverse();
    return [...all.filter((each) => /^[\d-]{10}$/.test(each)), ...all.filter((each) => /^[\d-]{10}./.test(each))];
  }

  /** A role on one group does not cover the subscription's listing, so the tenant's is the fallback. */
  private async typesOf(provider: string): Promise<JsonObject[]> {
    const read = (scope: string): Promise<JsonObject | undefined> =>
      this.api.get({ path: `${scope}/providers/${provider}`, apiVersion: RESOURCES_API });
    const listing = await read(`/subscriptions/${this.api.subscription}`).catch((error: unknown) =>
      error instanceof CloudError && error.facts.denied ? read("") : Promise.reject(error),
    );
    return asList(listing?.resourceTypes).map(asJsonObject);
  }
}
