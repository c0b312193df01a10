/*
 * A stateful fake of the AWS operations that the emulator lacks, built from the SDK's model and the descriptions in
 * services/. It shows that a kind's calls fit the model and each other. It cannot show that AWS agrees.
 */
import { existsSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { memoize } from "../../src/util/memo.ts";
import { messageOf } from "../../src/util/text.ts";
import type { Call } from "../lab/call.ts";
import { type CloudError, errorReply, type Reply } from "../lab/error-reply.ts";
import type { StandIn } from "../lab/proxy.ts";
import { restCallOf } from "../lab/rest.ts";
import { loadApi, packagesOf, type SdkApi, type SdkPackage } from "../lab/sdk-apis.ts";
import { faultsOf } from "./check.ts";
import { Refusal, type ServiceDescription, Violation } from "./description.ts";
import { ModelledService } from "./service.ts";
import { readInput, replyOf } from "./wire.ts";

export class ModelledAws {
  /** Each request that was wrong in itself, and each fault of a description. A test expects none. */
  readonly violations: string[] = [];
  private readonly services = new Map<string, Promise<ModelledService | undefined>>();

  readonly standIn: StandIn = (call, message, body) =>
    this.answer(call, message, body).catch((error: unknown) => {
      const text = `${call.service}:${call.action}: ${error instanceof Violation ? messageOf(error) : Object(error).stack}`;
      this.violations.push(text);
      return errorReply({ code: "ValidationException", message: text }, call, message.headers);
    });

  private async answer(call: Call, message: IncomingMessage, body: Buffer): Promise<Reply | undefined> {
    const rest = await restCallOf(call.service, message);
    const sdk = rest ? rest.sdk : packagesOf(call.service).at(-1);
    const service = sdk && (await this.serviceOf(sdk, call.region));
    const operation = service?.mayAnswer(call.action) && service.api.operations.get(call.action);
    if (!service || !operation) return undefined;
    const { api } = service;
    const input = await readInput(api.protocol, operation, { message, body, labels: rest?.labels ?? {} });
    const faults = faultsOf(operation.input, input, "the request");
    if (faults.length > 0) throw new Violation(faults.join("; "));
    try {
      const output = service.answer(operation, input);
      return output && replyOf(api.protocol, operation, output);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return errorReply(errorOf(api, error), call, message.headers);
    }
  }

  private serviceOf(sdk: SdkPackage, region: string): Promise<ModelledService | undefined> {
    return memoize(this.services, `${sdk.name} ${region}`, async () => {
      const file = new URL(`services/${sdk.name}.ts`, import.meta.url);
      if (!existsSync(file)) return undefined;
      const [api, description]: [SdkApi, ServiceDescription] = [await loadApi(sdk), (await import(file.href)).default];
      const errors = new Map(api.errors);
      for (const [code, httpError] of Object.entries(description.unmodelledErrors ?? {}))
        errors.set(code, { httpError });
      return new ModelledService({ ...api, errors }, description, region);
    });
  }
}

/** Every service may answer with a `ValidationException`, though some models lack it. */
function errorOf({ name, errors, protocol }: SdkApi, { code, message }: Refusal): CloudError {
  const traits = errors.get(code) ?? (code === "ValidationException" ? {} : undefined);
  if (traits === undefined)
    throw new Violation(`The description of ${name} has the error ${code}, which the model lacks`);
  const queryCode = protocol === "query" ? traits.awsQueryError?.[0] : undefined;
  return { code: queryCode ?? code, message, status: traits.httpError ?? 400 };
}
