import type {
  Certificate,
  ElasticLoadBalancingV2 as Elb,
  Listener,
  MutualAuthenticationAttributes,
  CreateListenerInput as Spec,
} from "@aws-sdk/client-elastic-load-balancing-v2";
import type { Aws, Tags } from "moorline";
import {
  asList,
  goesWith,
  listAll,
  nameMatching,
  recode,
  Terminal,
  toTagList,
  unlessEmpty,
  writeResult,
} from "moorline";
import { actionRules, withSecretKept } from "./actions.ts";
import { elbv2, NAME_IN_ARN } from "./service.ts";

export default elbv2.resource<Spec, Listener, "ListenerArn">("Listener", {
  description: "A port on which a load balancer accepts connections.",
  id: { assigned: "ListenerArn", scan: {} },
  errors: { absent: ["ListenerNotFound"], terminal: ["DuplicateListener"] },
  fields: {
    AlpnPolicy: { normalize: (names) => asList(names).filter((name) => name !== "None") },
    Certificates: {
      ignoreWhen: ({ Certificates, Protocol }) =>
        !Certificates?.length && (Protocol === "HTTPS" || Protocol === "TLS") ? "TLS needs a certificate" : undefined,
      members: { IsDefault: { writeOnly: true } },
    },
    DefaultActions: actionRules,
    LoadBalancerArn: { dependsOn: goesWith("elbv2", "LoadBalancer", nameMatching(NAME_IN_ARN)) },
    "MutualAuthentication.IgnoreClientCertificateExpiry": { default: false },
    "MutualAuthentication.Mode": { default: "off", protects: true },
  },

  create,
  read: { op: "describeListeners", idAs: "ListenerArns", at: "Listeners", arn: "ListenerArn" },
  update: [
    {
      fields: ["AlpnPolicy", "Certificates", "DefaultActions", "MutualAuthentication", "Port", "Protocol", "SslPolicy"],
      write: async ({ client }, id, { changed, whole }) =>
        client.modifyListener({
          ...changed,
          ...id,
          AlpnPolicy:
            changed.AlpnPolicy?.length === 0 && whole.Protocol === "TLS" ? ["None"] : unlessEmpty(changed.AlpnPolicy),
          Certificates: certificatesOf(changed.Certificates),
          DefaultActions: withSecretKept(changed.DefaultActions),
          MutualAuthentication:
            changed.MutualAuthentication && (await completed(client, id, changed.MutualAuthentication)),
        }),
    },
  ],
  delete: "deleteListener",
  list: {
    within: { op: "describeLoadBalancers", at: "LoadBalancers", name: "LoadBalancerArn", as: "LoadBalancerArn" },
    op: "describeListeners",
    at: "Listeners",
    unsupported: ["LoadBalancerNotFound"],
  },
});

/** If the port has a listener with the same settings, AWS answers with that one, which may be an unmanaged resource. */
async function create({ client }: Aws<Elb>, spec: Spec, { tags }: { tags: Tags }): Promise<object> {
  const { LoadBalancerArn, Port } = spec;
  // This read precedes the create, so nothing has been created, however it fails.
  const siblings = await listAll(client, "describeListeners", { LoadBalancerArn }, "Listeners").catch(
    recode(/./, { refused: true }),
  );
  const existing = siblings.find((sibling) => Port === undefined || sibling.Port === Port);
  if (existing)
    throw new Terminal(
      `Resource already exists: ${existing.ListenerArn} listens on this port. Choose another, or adopt it with the adoption field arn`,
    );
  const { Listeners } = await client.createListener({
    ...spec,
    AlpnPolicy: unlessEmpty(spec.AlpnPolicy),
    Certificates: certificatesOf(spec.Certificates),
    // A gateway's listener may refuse tags at its create. The update that follows writes them.
    Tags: LoadBalancerArn?.includes(":loadbalancer/gwy/") ? undefined : toTagList(tags),
  });
  return writeResult({ id: { ListenerArn: Listeners?.[0]?.ListenerArn } });
}

/** AWS refuses `IsDefault` in a request. */
function certificatesOf(certificates: Certificate[] | undefined): Certificate[] | undefined {
  return unlessEmpty(certificates?.map(({ CertificateArn }) => ({ CertificateArn })));
}

/** Only the mode `verify` takes other members, among them some for which the spec has no field. */
async function completed(
  client: Elb,
  { ListenerArn }: { ListenerArn: string },
  wanted: MutualAuthenticationAttributes,
): Promise<MutualAuthenticationAttributes> {
  if (wanted.Mode !== "verify") return { Mode: wanted.Mode ?? "off" };
  const { Listeners } = await client.describeListeners({ ListenerArns: [ListenerArn] });
  return { ...Listeners?.[0]?.MutualAuthentication, TrustStoreAssociationStatus: undefined, ...wanted };
}
