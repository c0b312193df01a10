import {
  type ArmAddress,
  type ArmApi,
  arm,
  getPath,
  type JsonObject,
  namesClaimant,
  nonEmptyString,
  type Operation,
  parseOwner,
  Terminal,
  withPath,
} from "moorline";

const { isDenied, normalizeLocation, ownerIn, parseId, sameName } = arm;

/**
 * ASO's api-versions default a new vault to access policies, and the one that we call defaults to RBAC. This sends
 * ASO's default.
 */
function withAccessModel(body: JsonObject): JsonObject {
  const path = "properties.enableRbacAuthorization";
  return withPath(body, path, getPath(body, path) ?? false);
}

/**
 * Creates the vault according to `createMode`. A soft-deleted vault blocks its name until it is recovered or purged.
 */
export async function createVault(
  api: ArmApi,
  address: ArmAddress,
  body: JsonObject,
  spec: JsonObject,
): Promise<Operation | undefined> {
  const put = (mode: string | undefined): Promise<Operation | undefined> =>
    api.put(address, withPath(mode === "recover" ? body : withAccessModel(body), "properties.createMode", mode));
  const mode = nonEmptyString(getPath(spec, "properties.createMode"));
  if (mode === "recover") return put(mode);
  const region = `/subscriptions/${api.subscription}/providers/Microsoft.KeyVault/locations/${normalizeLocation(spec.location ?? "")}`;
  const path = `${region}/deletedVaults/${parseId(address.path)?.name}`;
  const lookUp = api.get({ ...address, path });
  if (mode !== "createOrRecover" && mode !== "purgeThenCreate") {
    // The look-up needs a role on the subscription, which a plain create does not. So a denial must not block the
    // create.
    const deleted = await lookUp.catch((error: unknown) => (isDenied(error) ? undefined : Promise.reject(error)));
    return put(deleted && wasOwn(deleted, address, body) ? "recover" : mode);
  }
  const deleted = await lookUp;
  if (deleted === undefined) return put("default");
  const former = nonEmptyString(getPath(deleted, "properties.vaultId")) ?? address.path;
  if (!sameName(former, address.path))
    throw new Terminal(
      `The deleted vault of this name was ${former}. Name that group as the owner, or purge it yourself`,
    );
  if (mode === "createOrRecover") return put("recover");
  return (await api.post({ ...address, path: `${path}/purge` })).pending ?? put("default");
}

/** Whether the deleted vault had this id, and an owner tag that names the object which now creates it. */
function wasOwn(deleted: JsonObject, { path }: ArmAddress, body: JsonObject): boolean {
  const [former, present] = [ownerIn(getPath(deleted, "properties.tags")), ownerIn(body.tags)];
  if (former === undefined || present === undefined) return false;
  const sameId = sameName(String(getPath(deleted, "properties.vaultId")), path);
  return sameId && namesClaimant(parseOwner(former), parseOwner(present));
}
