/* Public and private zones, and their record sets. */

import { arm, type FieldFacts, type KindFacts } from "moorline";

const { ORDERED, READ_ONLY, RESETS } = arm;

/** A record set that has either its own records or, as an alias, those of a resource. */
function aliasOr(records: string, fields?: FieldFacts): KindFacts {
  return {
    fields: {
      ...fields,
      [records]: { supersededBy: ["targetResource"] },
      targetResource: { ...RESETS, supersededBy: [records] },
    },
    // The resource may not be there yet.
    errors: { transient: [{ code: "BadRequest", message: /The referenced resource .* was not found/ }] },
  };
}

const PRIVATE_RECORD: KindFacts = { fields: { etag: READ_ONLY, "txtRecords.value": ORDERED } };

export const dnsKinds: Record<string, KindFacts> = {
  // A zone holds records that have no object, and a new public one gets other name servers.
  DnsZone: { lasting: true },
  DnsZonesAAAARecord: aliasOr("AAAARecords"),
  DnsZonesARecord: aliasOr("ARecords", { etag: READ_ONLY }),
  DnsZonesCNAMERecord: aliasOr("CNAMERecord"),
  DnsZonesNSRecord: {
    whyUndeletable: ({ name }) =>
      name === "@" ? "Azure deletes a zone's own NS records only with the zone" : undefined,
  },
  // The strings of one record are joined in their order.
  DnsZonesTXTRecord: { fields: { "TXTRecords.value": ORDERED } },
  PrivateDnsZone: { lasting: true, fields: { etag: READ_ONLY } },
  ...Object.fromEntries(
    ["A", "AAAA", "CNAME", "MX", "PTR", "SRV", "TXT"].map((type) => [`PrivateDnsZones${type}Record`, PRIVATE_RECORD]),
  ),
  PrivateDnsZonesVirtualNetworkLink: { fields: { etag: READ_ONLY } },
};
