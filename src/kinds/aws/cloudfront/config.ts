/* Turns a spec's configuration into the whole one that CloudFront's writes take. */
import {
  asJsonObject,
  asList,
  filterEntries,
  isJsonObject,
  itemsKeyedBy,
  type Json,
  mapValues,
  type Rules,
} from "moorline";

/** The members that wrap a list and must state its length, even if they have no `Items`. */
const COUNTED =
  /^(Aliases|CacheBehaviors|Cookies|CustomErrorResponses|(Custom)?Headers|\w+HeadersConfig|\w*FunctionAssociations|GeoRestriction|OriginGroups|QueryString(s|CacheKeys)|Trusted\w+|WhitelistedNames|AccessControl\w+)$/;

/** Those of these names that wrap no list. */
const NO_LIST = /^(Security|ServerTiming)HeadersConfig$/;

export const ITEMS = itemsKeyedBy("Id", "PathPattern", "Domain");

/** Gives each list its `Quantity`, for which ACK's specs have no field. */
export function counted<Config>(config: Config): Config {
  return countedAt("", config as Json) as Config;
}

function countedAt(name: string, value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => countedAt("", item) ?? null);
  if (!isJsonObject(value)) return value;
  const members = mapValues(value, (member, key) => countedAt(key, member));
  // The `Cookies` of forwarded values is no list, unlike those of a policy.
  const isList = "Items" in value || (COUNTED.test(name) && !NO_LIST.test(name) && !("Forward" in value));
  return isList ? { ...members, Quantity: asList(value.Items).length } : members;
}

/** What CloudFront shows for the optional members of a section that are not set. */
const UNSET: Record<string, Json> = { includeSubdomains: false, modeBlock: false, preload: false, samplingRate: 0 };

/** An object that CloudFront takes only with its required members, so it is managed whole. `{}` stands for none. */
export const section = {
  default: {},
  normalize(value) {
    const members = mapValues(asJsonObject(value), (member) => {
      const list = isJsonObject(member) ? asList(member.items) : member;
      return Array.isArray(list) ? list.toSorted().join() : list;
    });
    return filterEntries(members, (name, member) => member !== "" && member !== UNSET[name]);
  },
} satisfies Rules;

/** Leaves out the sections that have no member. CloudFront's replies have such, and its requests must not. */
export function withoutEmptySections<Config extends object>(config: Config | undefined): Config {
  const isEmptySection = (value: unknown): boolean => isJsonObject(value) && Object.keys(value).length === 0;
  return Object.fromEntries(Object.entries(config ?? {}).filter(([, value]) => !isEmptySection(value))) as Config;
}
