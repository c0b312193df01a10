import { Counter, Histogram, type Registry } from "prom-client";
import { isRead } from "../../clouds/azure/api.ts";
import type { ConnectorOptions } from "../../clouds/azure/connector.ts";
import { typeAt } from "../../clouds/azure/id.ts";
import { Interrupted } from "../../kind/errors.ts";

/** Wraps every ARM request in a check of leadership, and in metrics under ASO's names. */
export function aroundCalls(registry: Registry, isLeading: () => boolean): ConnectorOptions["around"] {
  const registers = [registry];
  const labelNames = ["resource", "requestType"];
  const answered = new Counter({
    name: "azure_successful_requests_total",
    help: "Requests that ARM answered.",
    registers,
    labelNames: [...labelNames, "responseCode"],
  });
  const failed = new Counter({
    name: "azure_failed_requests_total",
    help: "Requests with no answer.",
    labelNames,
    registers,
  });
  const time = new Histogram({
    name: "azure_requests_time_seconds",
    help: "How long ARM took.",
    labelNames,
    registers,
  });
  return async ({ method, url, type }, send) => {
    if (!isRead({ method }) && !isLeading()) throw new Interrupted("This process no longer leads");
    const labels = { resource: type ?? typeAt(new URL(url).pathname) ?? "other", requestType: method };
    const stop = time.startTimer(labels);
    try {
      const reply = await send();
      answered.inc({ ...labels, responseCode: reply.status });
      return reply;
    } catch (error) {
      failed.inc(labels);
      throw error;
    } finally {
      stop();
    }
  };
}
