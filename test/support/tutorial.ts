import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Writes each block of the tutorial that starts with a file's name, and returns them by name. */
export function writeTutorial(folder: string) {
  const blocks = readFileSync("docs/plugins.md", "utf8").matchAll(/^```\w+\n((?:\/\/|#) (\S+)\n.*?)^```/gms);
  const files = Object.fromEntries([...blocks].map(([, code, name]) => [name, code]));
  for (const [name, code] of Object.entries(files)) writeFileSync(join(folder, name), code);
  return files;
}

/** The REST service that the tutorial manages. */
export async function startFlagService() {
  const flags = new Map();
  const answer = (method: string, name: string | undefined, body) => {
    if (method === "GET" && name === undefined) return [200, [...flags.values()]];
    if (method === "POST" ? flags.has(body.name) : !flags.has(name)) return [method === "POST" ? 409 : 404, "No."];
    if (body?.percent > 100) return [400, "percent must be at most 100"];
    if (method === "DELETE") flags.delete(name);
    const revision = (flags.get(name)?.revision ?? 0) + 1;
    if (body) flags.set(body.name, { percent: 0, ...body, teams: body.teams?.toSorted(), revision });
    return [200, flags.get(name) ?? {}];
  };
  const server = createServer(async (request, response) => {
    const [body, name] = [await text(request), request.url.split("/")[2]];
    const [status, reply] = answer(
      request.method,
      name && decodeURIComponent(name),
      body ? JSON.parse(body) : undefined,
    );
    response.writeHead(status).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { flags, url: `http://127.0.0.1:${server.address().port}` };
}
