import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { installPrograms } from "../lab/programs.ts";

const KEY_OPTIONS = { ec: ["ec", "-pkeyopt", "ec_paramgen_curve:P-256"], rsa: ["rsa:2048"] };

/** A new key and a self-signed certificate for loopback, and for a name that only a test's proxy resolves, both in PEM. */
export async function createCertificate(algorithm: keyof typeof KEY_OPTIONS): Promise<{ key: string; cert: string }> {
  const subject = ["-subj", "/CN=lab", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:cloud.lab.invalid"];
  const args = [
    "req",
    "-x509",
    "-newkey",
    ...KEY_OPTIONS[algorithm],
    "-nodes",
    "-keyout",
    "-",
    "-days",
    "30",
    ...subject,
  ];
  const { stdout } = await promisify(execFile)(join(await installPrograms(), "openssl"), args);
  const start = stdout.indexOf("-----BEGIN CERTIFICATE");
  return { key: stdout.slice(0, start), cert: stdout.slice(start) };
}
