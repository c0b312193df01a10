import type {
  MemoryStrategy,
  MemoryStrategyInput,
  ModifyMemoryStrategies,
  ModifyMemoryStrategyInput,
  StrategyConfiguration,
} from "@aws-sdk/client-bedrock-agentcore-control";
import { asJsonObject, filterEntries, isJsonObject, type Json, type JsonObject, sameJson, Terminal } from "moorline";
import { withoutEmpty } from "./updates.ts";

/* A memory's strategy has three forms: that of a create, which the spec has, that of a read, and that of a change. */

/** By the type that a read shows, how the members of a create begin. */
const PREFIXES: Record<string, string> = {
  SEMANTIC: "semantic",
  SUMMARIZATION: "summary",
  USER_PREFERENCE: "userPreference",
  EPISODIC: "episodic",
  CUSTOM: "custom",
};
const OVERRIDES = ["semantic", "summary", "userPreference", "episodic"];
const STEPS = { extraction: "Extraction", consolidation: "Consolidation", reflection: "Reflection" };

/** The name and the value of the member that a union has. */
function chosen(union: unknown): [string, JsonObject] {
  const [name = "", value] = Object.entries(asJsonObject(union as Json)).find(([, each]) => isJsonObject(each)) ?? [];
  return [name, asJsonObject(value)];
}

/** Returns nothing for a type that ACK's CRD lacks. */
export function strategyInputOf({
  type,
  configuration,
  name,
  description,
  namespaces,
  namespaceTemplates,
}: MemoryStrategy): MemoryStrategyInput | undefined {
  if (!type || !(type in PREFIXES)) return undefined;
  const own =
    type === "CUSTOM"
      ? { configuration: customInputOf(configuration ?? {}) }
      : { reflectionConfiguration: configuration?.reflection?.episodicReflectionConfiguration };
  const input: object = {
    [`${PREFIXES[type]}MemoryStrategy`]: { name, description, namespaces, namespaceTemplates, ...own },
  };
  return input as MemoryStrategyInput;
}

function customInputOf({ selfManagedConfiguration, ...steps }: StrategyConfiguration): object | undefined {
  if (selfManagedConfiguration) return { selfManagedConfiguration };
  const overrides = Object.keys(STEPS).map((step) => {
    const [name, value] = chosen(chosen(steps[step as keyof typeof STEPS])[1]);
    return { step, name, value };
  });
  const prefix = OVERRIDES.find(
    (each) =>
      overrides.some(({ name }) => name.startsWith(each)) ||
      steps.type?.replaceAll("_", "") === `${each.toUpperCase()}OVERRIDE`,
  );
  // AWS shows a step that is not overridden as an empty object.
  const set = overrides.filter(({ value }) => value.modelId).map(({ step, value }) => [step, value]);
  return prefix ? { [`${prefix}Override`]: Object.fromEntries(set) } : undefined;
}

/** Deleting a strategy discards the records that it has extracted, so those that the spec drops stay. */
export function undeclaredStrategies(wanted: Json[], live: Json[]): JsonObject {
  const nameOf = (strategy: Json): string => String(chosen(strategy)[1].name);
  const declared = wanted.map(nameOf);
  return Object.fromEntries(
    live.filter((each) => !declared.includes(nameOf(each))).map((each) => [nameOf(each), each]),
  );
}

/** Strategies are matched by name. None is deleted. */
export function changesOf(wanted: MemoryStrategyInput[], live: MemoryStrategy[]): ModifyMemoryStrategies | undefined {
  const liveOf = (input: MemoryStrategyInput) => live.find(({ name }) => name === chosen(input)[1].name);
  const addMemoryStrategies = wanted.filter((each) => !liveOf(each));
  const modifyMemoryStrategies = wanted.flatMap((each) => {
    const strategy = liveOf(each);
    return (strategy && modificationOf(each, strategy)) ?? [];
  });
  const changes = withoutEmpty({ addMemoryStrategies, modifyMemoryStrategies });
  return Object.keys(changes).length > 0 ? changes : undefined;
}

function modificationOf(input: MemoryStrategyInput, strategy: MemoryStrategy): ModifyMemoryStrategyInput | undefined {
  const [[type, wanted], [liveType, live]] = [chosen(input), chosen(strategyInputOf(strategy))];
  if (type !== liveType)
    throw new Terminal(
      `spec.memoryStrategies cannot change the type of ${strategy.name}. Give the new strategy another name`,
    );
  const { reflectionConfiguration, configuration, ...plain } = filterEntries(
    wanted,
    (name, value) => value !== undefined && !sameJson(value, live[name]),
  );
  const modified = reflectionConfiguration
    ? { reflection: { episodicReflectionConfiguration: reflectionConfiguration } }
    : configuration && customModificationOf(configuration);
  if (!modified && Object.keys(plain).length === 0) return undefined;
  return { ...plain, configuration: modified, memoryStrategyId: strategy.strategyId } as ModifyMemoryStrategyInput;
}

function customModificationOf(configuration: Json): object {
  const [type, steps] = chosen(configuration);
  if (type === "selfManagedConfiguration") return { selfManagedConfiguration: steps };
  const entries = Object.entries(STEPS)
    .filter(([step]) => steps[step])
    .map(([step, word]) => [
      step,
      { [`custom${word}Configuration`]: { [type.replace("Override", `${word}Override`)]: steps[step] } },
    ]);
  return Object.fromEntries(entries);
}
