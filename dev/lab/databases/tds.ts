/* As much of SQL Server's protocol as a login and batches need. Every column is text. */

import { once } from "node:events";
import type { Socket } from "node:net";
import { Duplex, type Readable } from "node:stream";
import { TLSSocket } from "node:tls";
import type { Certificate, Login } from "./server.ts";

export type Row = Record<string, string | null>;

/** Thrown to answer with an error. */
export class SqlError extends Error {
  constructor(
    readonly number: number,
    message: string,
  ) {
    super(message);
  }
}

/** Checks a login, and returns the function that runs the connection's batches. Both may throw a `SqlError`. */
export type SignIn = (login: Login, database: string) => (sql: string) => Row[];

const PACKET = { reply: 0x04, prelogin: 0x12 };
const TOKEN = { columns: 0x81, error: 0xaa, loginAck: 0xad, row: 0xd1, done: 0xfd };
const HEADER_BYTES = 8;
const NVARCHAR = 0xe7;
const COLLATION = [0x09, 0x04, 0xd0, 0x00, 0x34];
const TDS_7_4 = [0x74, 0, 0, 4];
/** Two options and their values: a version, and that encryption is required. */
const PRELOGIN_REPLY = Buffer.from([0, 0, 11, 0, 6, 1, 0, 17, 0, 1, 0xff, 12, 0, 0, 0, 0, 0, 3]);

export async function serveTds(socket: Socket, certificate: Certificate, signIn: SignIn): Promise<void> {
  await readMessage(socket);
  socket.write(packet(PACKET.reply, PRELOGIN_REPLY));
  const secure = await startTls(socket, certificate);
  const reply = (work: () => Buffer): boolean => secure.write(packet(PACKET.reply, attempt(work)));
  const login = await readMessage(secure);
  let run: ReturnType<SignIn> | undefined;
  reply(() => {
    const password = textAt(login, 44, unscramble);
    run = signIn({ user: textAt(login, 40), password }, textAt(login, 68));
    return bytes(sized(TOKEN.loginAck, bytes([1], TDS_7_4, short("lab"), [12, 0, 0, 0])), done());
  });
  while (run) {
    const [batch, execute] = [await readMessage(secure), run];
    reply(() => resultOf(execute(batch.subarray(batch.readUInt32LE(0)).toString("utf16le"))));
  }
}

/** The handshake's records travel within packets. After it, the packets travel within TLS. */
async function startTls(socket: Socket, certificate: Certificate): Promise<TLSSocket> {
  let isSecure = false;
  const inner = new Duplex({
    read: () => undefined,
    write: (chunk: Buffer, _encoding, next) => socket.write(isSecure ? chunk : packet(PACKET.prelogin, chunk), next),
  });
  const secure = new TLSSocket(inner, { isServer: true, ...certificate, maxVersion: "TLSv1.2" });
  secure.on("error", () => socket.destroy());
  socket.on("close", () => secure.destroy());
  // In TLS 1.2 the client sends two flights.
  const established = once(secure, "secure").catch(() => undefined);
  for (let flight = 0; flight < 2; flight++) inner.push(await readMessage(socket));
  await established;
  isSecure = true;
  socket.on("data", (chunk) => inner.push(chunk));
  return secure;
}

async function readMessage(stream: Readable): Promise<Buffer> {
  const header = await readBytes(stream, HEADER_BYTES);
  const body = await readBytes(stream, header.readUInt16BE(2) - HEADER_BYTES);
  return header.readUInt8(1) & 1 ? body : bytes(body, await readMessage(stream));
}

async function readBytes(stream: Readable, count: number): Promise<Buffer> {
  while (true) {
    const chunk: Buffer | null = stream.read(count);
    if (chunk) return chunk;
    await once(stream, "readable");
  }
}

/** LOGIN7 has the offset and the length of each text at a fixed position. */
function textAt(login: Buffer, position: number, decode = (byte: number): number => byte): string {
  const start = login.readUInt16LE(position);
  return Buffer.from(login.subarray(start, start + 2 * login.readUInt16LE(position + 2)).map(decode)).toString(
    "utf16le",
  );
}

function unscramble(byte: number): number {
  return ((byte ^ 0xa5) >> 4) | (((byte ^ 0xa5) & 0x0f) << 4);
}

function attempt(work: () => Buffer): Buffer {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SqlError)) throw error;
    const message = bytes(uint(error.message.length, 2), Buffer.from(error.message, "utf16le"));
    const body = bytes(uint(error.number, 4), [1, 16], message, short("lab"), short(""), uint(1, 4));
    return bytes(sized(TOKEN.error, body), done(2));
  }
}

function resultOf(rows: Row[]): Buffer {
  const names = Object.keys(rows[0] ?? {});
  if (names.length === 0) return done();
  const column = (name: string): Buffer =>
    bytes(uint(0, 4), uint(1, 2), [NVARCHAR], uint(8000, 2), COLLATION, short(name));
  const cell = (text: string | null): Buffer =>
    text === null ? uint(0xffff, 2) : bytes(uint(2 * text.length, 2), Buffer.from(text, "utf16le"));
  const data = rows.map((row) => bytes([TOKEN.row], ...Object.values(row).map(cell)));
  return bytes([TOKEN.columns], uint(names.length, 2), ...names.map(column), ...data, done());
}

function bytes(...parts: (Buffer | number[])[]): Buffer {
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

function uint(value: number, size: number): Buffer {
  const buffer = Buffer.alloc(size);
  buffer.writeUIntLE(value, 0, size);
  return buffer;
}

function short(text: string): Buffer {
  return bytes([text.length], Buffer.from(text, "utf16le"));
}

function sized(token: number, body: Buffer): Buffer {
  return bytes([token], uint(body.length, 2), body);
}

function done(status = 0): Buffer {
  return bytes([TOKEN.done], uint(status, 2), Buffer.alloc(10));
}

function packet(type: number, body: Buffer): Buffer {
  return bytes([type, 1], uint(HEADER_BYTES + body.length, 2).reverse(), [0, 0, 1, 0], body);
}
