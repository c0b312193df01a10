/* What the lab knows of AWS's APIs, from the SDK packages that Moorline depends on. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { NormalizedSchema } from "@smithy/core/schema";
import type { SchemaTraitsObject, StaticErrorSchema, StaticOperationSchema } from "@smithy/types";
import { memoize } from "../../src/util/memo.ts";

export type Protocol = "json" | "query" | "restJson" | "restXml";

export interface SdkPackage {
  /** What follows `@aws-sdk/client-`. */
  name: string;
  signingName: string;
  protocol: Protocol;
}

export interface SdkOperation {
  name: string;
  input: NormalizedSchema;
  output: NormalizedSchema;
  http?: SchemaTraitsObject["http"];
}

export interface SdkApi extends SdkPackage {
  operations: Map<string, SdkOperation>;
  errors: Map<string, { awsQueryError?: [code: string, status: number]; httpError?: number }>;
}

const PREFIX = "@aws-sdk/client-";
/** The first item of a static schema tells its type. */
const [OPERATION, ERROR] = [9, -3];

const require = createRequire(import.meta.url);

const PACKAGES: SdkPackage[] = Object.keys(require("#package").dependencies)
  .filter((name) => name.startsWith(PREFIX))
  .map(describePackage);

/** Reads two of the package's files as text, since importing all packages would take seconds. */
function describePackage(name: string): SdkPackage {
  const folder = join(dirname(require.resolve(`${name}/package.json`)), "dist-es");
  const find = (file: string, pattern: RegExp): string => {
    const found = pattern.exec(readFileSync(join(folder, file), "utf8"))?.[1];
    if (found === undefined) throw new Error(`${file} of ${name} lacks ${pattern}`);
    return found;
  };
  return {
    name: name.slice(PREFIX.length),
    signingName: find("endpoint/EndpointParameters.js", /defaultSigningName: "(.+?)"/),
    protocol: protocolOf(find("runtimeConfig.shared.js", /protocol \?\? (\w+)/)),
  };
}

function protocolOf(className: string): Protocol {
  if (className.includes("Rest")) return className.includes("Xml") ? "restXml" : "restJson";
  return className.includes("Query") ? "query" : "json";
}

/** Several APIs may share a signing name, as API Gateway's two do. */
export function packagesOf(signingName: string): SdkPackage[] {
  return PACKAGES.filter((each) => each.signingName === signingName.replace(/^s3express$/, "s3"));
}

const apis = new Map<string, Promise<SdkApi>>();

export function loadApi(sdk: SdkPackage): Promise<SdkApi> {
  return memoize(apis, sdk.name, async () => {
    const schemas = Object.values(await import(PREFIX + sdk.name)).filter(Array.isArray);
    const operations = schemas.filter(([type]) => type === OPERATION) as StaticOperationSchema[];
    const errors = schemas.filter(([type]) => type === ERROR) as StaticErrorSchema[];
    return {
      ...sdk,
      operations: new Map(operations.map((schema) => [schema[2], operationOf(schema)])),
      errors: new Map(errors.map(([, , name, traits]) => [name, Object(traits)])),
    };
  });
}

function operationOf([, , name, traits, input, output]: StaticOperationSchema): SdkOperation {
  return { name, input: NormalizedSchema.of(input), output: NormalizedSchema.of(output), http: Object(traits).http };
}
