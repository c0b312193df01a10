import { isAzureGroup } from "../dialects/aso/names.ts";
import type { Kind } from "../engine/kind.ts";
import type { Cloud } from "../operator/catalog.ts";
import type { Binding, Provider } from "../operator/provider.ts";
import { memoize } from "../support/memo.ts";
import { type GroupKind, kindKey, type ObjectName, objectKey } from "../support/object.ts";
import { timestamp } from "../support/text.ts";
import type { Actor } from "./relations.ts";
import type { Scene } from "./scene.ts";

export type Providers = Record<Cloud, Provider>;

/** The objects of a scene in the engine's terms, each kind read when it is first asked for. */
export class Cast {
  private readonly bindings: Map<string, Binding>;
  private readonly actors = new Map<string, Promise<Map<string, Actor>>>();

  /** The objects whose keys are `leaving` count as being deleted. */
  constructor(
    readonly scene: Scene,
    private readonly providers: Providers,
    private readonly leaving: ReadonlySet<string> = new Set(),
  ) {
    const bindings = Object.values(providers).flatMap((provider) => provider.kinds.map((kind) => ({ kind, provider })));
    this.bindings = new Map(bindings.map((binding) => [kindKey(binding.kind), binding]));
  }

  /** By `objectKey`. */
  actorsOf(type: GroupKind): Promise<Map<string, Actor>> {
    return memoize(this.actors, kindKey(type), async () => {
      const binding = await this.bindingOf(type);
      return binding ? this.read(binding) : new Map();
    });
  }

  async find(name: ObjectName): Promise<Actor | undefined> {
    return (await this.actorsOf(name)).get(objectKey(name));
  }

  async findAll(names: ObjectName[]): Promise<Actor[]> {
    const actors: (Actor | undefined)[] = [];
    for (const name of names) actors.push(await this.find(name));
    return actors.filter((actor) => actor !== undefined);
  }

  /** The kinds whose objects can hold a claim on a resource of this one, or, if it is `deleted`, stand in its way. */
  async kindsAround({ kind, provider }: Binding, deleted: boolean): Promise<Kind[]> {
    if (provider !== this.providers.azure) return deleted ? provider.kinds : [kind];
    return deleted ? [...provider.kinds, ...(await this.scene.stock.azureKinds())] : provider.kinds;
  }

  private async bindingOf(type: GroupKind): Promise<Binding | undefined> {
    const known = this.bindings.get(kindKey(type));
    if (known || !isAzureGroup(type.group)) return known;
    const kind = (await this.scene.stock.azureKinds()).find((each) => kindKey(each) === kindKey(type));
    return kind && { kind, provider: this.providers.azure };
  }

  private async read(binding: Binding): Promise<Map<string, Actor>> {
    const actors = new Map<string, Actor>();
    for (const [key, present] of await this.scene.objectsOf(binding.kind)) {
      const deletion = { metadata: { ...present.metadata, deletionTimestamp: timestamp(Date.now()) } };
      const object = this.leaving.has(key) ? { ...present, ...deletion } : present;
      const namespace = await this.scene.namespace(object.metadata.namespace ?? "").catch((error: Error) => error);
      const subject = binding.provider.dialect.subjectOf(binding.kind, { object, namespace, definitionGoing: false });
      actors.set(key, { binding, object, key, subject });
    }
    return actors;
  }
}
