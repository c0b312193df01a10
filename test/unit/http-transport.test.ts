import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import type { TLSSocket } from "node:tls";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { createCertificate } from "../../dev/arm/certificate.ts";
import { HttpTransport } from "../../src/kube/http-transport.ts";

let [own, other, third] = [];

beforeAll(async () => {
  [own, other, third] = await Promise.all([createCertificate("ec"), createCertificate("ec"), createCertificate("ec")]);
});

/** It answers with the status that the path ends in, and leaves `/stream` open and `/silence` unanswered. */
async function startServer() {
  const seen = [];
  const server = createServer({ ...own, requestCert: true, rejectUnauthorized: false }, (request, response) => {
    const socket = request.socket as TLSSocket;
    const { url: path, headers } = request;
    seen.push({ path, headers, port: socket.remotePort, client: socket.getPeerCertificate().fingerprint });
    if (path === "/stream") response.write("first");
    else if (path !== "/silence") response.writeHead(Number(path.slice(-3))).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, url: `https://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function transportTo(server, credentials) {
  const transport = new HttpTransport({ server, namespace: "", credentials: async () => credentials() });
  return async (path, signal = new AbortController().signal, take = () => {}) => {
    const { status, body } = await transport.send({ method: "GET", path, signal });
    for await (const _ of body) take();
    return status;
  };
}

describe("The transport to the API server", () => {
  it("sends one request after another over one connection, below the server's own path", async () => {
    const { url, seen } = await startServer();
    const send = transportTo(`${url}/clusters/one/`, () => ({ ca: own.cert, headers: { authorization: "Bearer a" } }));
    expect([await send("/200"), await send("/404")]).toEqual([200, 404]);
    expect(seen.map(({ path }) => path)).toEqual(["/clusters/one/200", "/clusters/one/404"]);
    expect(seen[1]).toMatchObject({ port: seen[0].port, headers: { authorization: "Bearer a" } });
  });

  it("sends nothing to a server that the authority did not sign, unless the kubeconfig waives that", async () => {
    const { url, seen } = await startServer();
    await expect(transportTo(url, () => ({ ca: other.cert }))("/200")).rejects.toThrow(/certificate/);
    await expect(transportTo(url, () => ({}))("/200")).rejects.toThrow(/certificate/);
    await expect(transportTo(url, () => ({ ca: own.cert, servername: "elsewhere" }))("/200")).rejects.toThrow(/match/);
    expect(seen).toEqual([]);
    expect(await transportTo(url, () => ({ rejectUnauthorized: false }))("/200")).toBe(200);
  });

  it("takes up a new token on the same connection after a refusal, and a new certificate on another", async () => {
    const { url, seen } = await startServer();
    const turns = [
      { ...other, headers: { authorization: "old" } },
      { ...other, headers: { authorization: "new" } },
      { ...third, headers: { authorization: "new" } },
    ];
    const send = transportTo(url, () => ({ ca: own.cert, ...turns.shift() }));
    for (const path of ["/401", "/401", "/200"]) await send(path);
    expect(seen[1]).toMatchObject({ port: seen[0].port, client: seen[0].client, headers: { authorization: "new" } });
    expect(seen[2].client).not.toBe(seen[0].client);
  });

  it("ends a request at its signal: before it is sent, while it waits, and while its body is read", async () => {
    const { url, seen } = await startServer();
    const send = transportTo(url, () => ({ ca: own.cert }));
    await expect(send("/200", AbortSignal.abort())).rejects.toThrow(/abort/);
    expect(seen).toEqual([]);
    await expect(send("/silence", AbortSignal.timeout(200))).rejects.toThrow(/abort/);
    const reading = new AbortController();
    await expect(send("/stream", reading.signal, () => reading.abort())).rejects.toThrow(/abort/);
  });
});
