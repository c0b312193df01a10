import {
  type ArmApi,
  arm,
  asJsonObject,
  asList,
  getPath,
  type JsonObject,
  type KindFacts,
  nonEmptyString,
} from "moorline";

const { sameName } = arm;

const INTERFACES_API = "2024-03-01";

export const privateEndpoint: KindFacts = {
  whyUnusable,
  exports: { lookups: { primaryNicPrivateIpAddress } },
};

/** The owner of the service that the endpoint leads to must approve each manual connection. */
function whyUnusable(reply: JsonObject): string | undefined {
  const connections = asList(getPath(reply, "properties.manualPrivateLinkServiceConnections")).map(asJsonObject);
  const stateOf = (connection: JsonObject): string =>
    String(getPath(connection, "properties.privateLinkServiceConnectionState.status") ?? "Pending");
  const open = connections.find((connection) => !sameName(stateOf(connection), "Approved"));
  return (
    open && `The connection ${open.name} is ${stateOf(open)}, and works only once the service's owner has approved it`
  );
}

async function primaryNicPrivateIpAddress(api: ArmApi, status: JsonObject): Promise<string | undefined> {
  const path = nonEmptyString(asJsonObject(asList(status.networkInterfaces)[0]).id);
  const nic = path && (await api.get({ path, apiVersion: INTERFACES_API }));
  const configurations = asList(getPath(nic || {}, "properties.ipConfigurations")).map((each) =>
    asJsonObject(asJsonObject(each).properties),
  );
  return nonEmptyString(configurations.find(({ primary }) => primary)?.privateIPAddress);
}
