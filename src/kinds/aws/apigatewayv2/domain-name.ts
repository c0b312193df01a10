import type {
  ApiGatewayV2,
  CreateDomainNameRequest,
  DomainNameConfiguration,
  GetDomainNameResponse,
} from "@aws-sdk/client-apigatewayv2";
import { type Aws, type AwsChange, filterEntries, gateway, type State, Terminal } from "moorline";
import { apigatewayv2 } from "./service.ts";

type Spec = CreateDomainNameRequest;
type Id = { DomainName: string };

export default apigatewayv2.resource<Spec, GetDomainNameResponse, Id>("DomainName", {
  description: "A custom domain name, under which API Gateway serves the APIs that are mapped to it.",
  id: "DomainName",
  arn: (aws, { DomainName }) => gateway.arnOf(aws, `/domainnames/${DomainName}`),
  // A certificate that ACM is about to issue is refused as one that is not valid.
  errors: { ambiguous: [/^BadRequestException: .*certificate/i] },
  fields: {
    "MutualTlsAuthentication.TruststoreUri": { default: "", protects: true },
  },

  create: "createDomainName",
  read: { op: "getDomainName", state: stateOf },
  update: [{ fields: ["DomainNameConfigurations", "MutualTlsAuthentication"], write }],
  delete: "deleteDomainName",
  list: { op: "getDomainNames", at: "Items" },
});

/** Only `UPDATING` refuses writes. The pending states may need another certificate, so an edit is still sent. */
function stateOf({ DomainNameConfigurations = [] }: GetDomainNameResponse): { state: State; note?: string } {
  const unready = DomainNameConfigurations.find((each) => (each.DomainNameStatus ?? "AVAILABLE") !== "AVAILABLE");
  if (unready === undefined) return { state: "ready" };
  const note = unready.DomainNameStatusMessage || `The domain name is ${unready.DomainNameStatus}`;
  return { state: unready.DomainNameStatus === "UPDATING" ? "busy" : "failed", note };
}

/** Every update needs the configurations whole, so what the spec lacks is sent as it is. */
async function write({ client }: Aws<ApiGatewayV2>, id: Id, change: AwsChange<Spec>): Promise<unknown> {
  const { changed, whole } = change;
  if (!whole.DomainNameConfigurations?.length) throw new Terminal("spec.domainNameConfigurations needs a certificate");
  const { DomainNameConfigurations: live = [], RoutingMode } = await client.getDomainName(id);
  const DomainNameConfigurations = whole.DomainNameConfigurations.map((wanted) => ({
    ...settingsOf(live.find(({ EndpointType }) => EndpointType === wanted.EndpointType) ?? live[0]),
    ...filterEntries({ ...wanted }, (_name, value) => value !== undefined),
  }));
  const MutualTlsAuthentication = changed.MutualTlsAuthentication && truststoreOf(change);
  return client.updateDomainName({ ...id, DomainNameConfigurations, MutualTlsAuthentication, RoutingMode });
}

/** The live version is one of the live truststore, so another truststore gets only a declared version. */
function truststoreOf({ whole, declared, observed }: AwsChange<Spec>): Spec["MutualTlsAuthentication"] {
  const { TruststoreUri = "" } = whole.MutualTlsAuthentication ?? {};
  if (!TruststoreUri) return { TruststoreUri };
  const source = TruststoreUri === observed.MutualTlsAuthentication?.TruststoreUri ? whole : declared;
  return { TruststoreUri, TruststoreVersion: source.MutualTlsAuthentication?.TruststoreVersion };
}

function settingsOf(live: DomainNameConfiguration = {}): DomainNameConfiguration {
  const { CertificateArn, EndpointType, IpAddressType, OwnershipVerificationCertificateArn, SecurityPolicy } = live;
  return { CertificateArn, EndpointType, IpAddressType, OwnershipVerificationCertificateArn, SecurityPolicy };
}
