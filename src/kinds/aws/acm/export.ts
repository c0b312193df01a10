import { createPrivateKey, randomBytes, X509Certificate } from "node:crypto";
import type { ACM, GetCertificateResponse } from "@aws-sdk/client-acm";
import type { SecretOutput } from "moorline";

export const exported: SecretOutput<ACM, { CertificateArn: string }> = {
  field: "exportTo",
  otherKeys: ["tls.key"],
  async read({ client }, id, [certificate = "", key = ""]) {
    if (isPair(certificate, key)) {
      const current = withChain(await client.getCertificate(id));
      if (isPair(current, key)) return [current, key];
    }
    // ACM hands out a key only encrypted. The passphrase serves this one call.
    const passphrase = randomBytes(32).toString("hex");
    const reply = await client.exportCertificate({ ...id, Passphrase: Buffer.from(passphrase) });
    const decrypted = createPrivateKey({ key: reply.PrivateKey ?? "", passphrase });
    return [withChain(reply), String(decrypted.export({ type: "pkcs8", format: "pem" }))];
  },
};

function withChain({ Certificate, CertificateChain }: GetCertificateResponse): string {
  return [Certificate, CertificateChain].map((pem) => (pem ? `${pem.trim()}\n` : "")).join("");
}

function isPair(certificate: string, key: string): boolean {
  try {
    return new X509Certificate(certificate).checkPrivateKey(createPrivateKey(key));
  } catch {
    return false;
  }
}
