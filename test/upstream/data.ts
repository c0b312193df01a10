/*
 * The tests in this folder compare Moorline with data taken from ACK, ASO and recordings of both clouds, which is not in this repository.
 * `make upstream UPSTREAM_DATA=FOLDER` runs them. CI checks test/golden in their place.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const CONTENTS = `Set UPSTREAM_DATA to a folder that has:
  aws/api/SERVICE.json       the names, fields, references and columns of ACK's CRDs for each service, and runtime.json
  aws/recorded/NAME.jsonl    scenes made from AWS's replies: imports, plans and refusals, and the background of all three
  azure/api/GROUP.json       the versions, fields and exports of ASO's kinds
  azure/pairs/GROUP.json     manifests, each with the PUT that ASO sent and the GET that Azure answered
  azure/exchanges/NAME.json  ASO's recordings of requests to Azure, with the replies`;

function locate(path: string) {
  const folder = process.env.UPSTREAM_DATA;
  if (!folder) throw new Error(`There is no upstream data to compare with. ${CONTENTS}`);
  const file = resolve(folder, path);
  if (!existsSync(file)) throw new Error(`${file} is missing. ${CONTENTS}`);
  return file;
}

export function readUpstream(path: string) {
  return JSON.parse(readFileSync(locate(path), "utf8"));
}

export function upstreamFiles(folder: string) {
  return readdirSync(locate(folder)).map((file) => `${folder}/${file}`);
}

export function readScenes(name: string) {
  return readFileSync(locate(`aws/recorded/${name}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function recordingNames() {
  return readdirSync(locate("azure/exchanges"))
    .map((file) => file.replace(/\.json$/, ""))
    .sort();
}

export function readRecording(name: string) {
  return readUpstream(`azure/exchanges/${name}.json`).exchanges;
}
