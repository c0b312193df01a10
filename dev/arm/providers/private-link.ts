import { asJsonObject, asList, getPath, type JsonObject } from "../../../src/util/json.ts";
import type { Behaviour, Style, Write } from "../behaviour.ts";
import { merge, placeOf } from "../store.ts";
import { networkResource } from "./network.ts";
import { checkReferences } from "./references.ts";

const ACCEPTED: Style = { status: 202, polling: "both", retryAfter: 30 };
const IN_DNS = { create: ACCEPTED, update: ACCEPTED, delete: ACCEPTED };

const APPROVED = { status: "Approved", description: "Auto-Approved", actionsRequired: "None" };

function interfaceOf(endpoint: string): string {
  const { group, name } = placeOf(endpoint);
  return `${group}/providers/Microsoft.Network/networkInterfaces/${name}.nic`;
}

/** The items of a list under `properties`, as Azure shows them. Each names the resource at `reference`. */
function itemsOf(body: JsonObject, write: Write, list: string, reference: string, added: JsonObject): JsonObject {
  const items = asList(getPath(body, `properties.${list}`)).map(asJsonObject);
  checkReferences(write, ...items.map((item) => getPath(item, `properties.${reference}`)));
  const properties = { provisioningState: "Succeeded", ...added };
  return { [list]: items.map((item) => merge(item, { id: `${body.id}/${list}/${item.name}`, properties })) };
}

const privateEndpoint: Behaviour = {
  ...networkResource(10, 10),
  defaults: ({ place }) => ({
    properties: {
      manualPrivateLinkServiceConnections: [],
      customNetworkInterfaceName: "",
      networkInterfaces: [{ id: interfaceOf(place.id) }],
    },
  }),
  finish(body, write) {
    checkReferences(write, getPath(body, "properties.subnet.id"));
    const state = { privateLinkServiceConnectionState: APPROVED };
    return merge(body, {
      properties: itemsOf(body, write, "privateLinkServiceConnections", "privateLinkServiceId", state),
    });
  },
  manages: ({ id, location }) => ({
    id: interfaceOf(String(id)),
    location,
    properties: { ipConfigurations: [{ name: "first", properties: { primary: true, privateIPAddress: "10.0.0.4" } }] },
  }),
};

export const privateLink: Record<string, Behaviour> = {
  "microsoft.network/privateendpoints": privateEndpoint,
  "microsoft.network/privateendpoints/privatednszonegroups": {
    ...networkResource(10, 10),
    finish: (body, write) =>
      merge(body, {
        properties: itemsOf(body, write, "privateDnsZoneConfigs", "privateDnsZoneId", { recordSets: [] }),
      }),
  },
  "microsoft.network/privatednszones": {
    ...IN_DNS,
    defaults: () => ({ properties: { maxNumberOfRecordSets: 25000, numberOfRecordSets: 1 } }),
  },
  "microsoft.network/privatednszones/virtualnetworklinks": {
    ...IN_DNS,
    defaults: () => ({ properties: { virtualNetworkLinkState: "Completed" } }),
    finish(body, write) {
      checkReferences(write, getPath(body, "properties.virtualNetwork.id"));
      return body;
    },
  },
};
