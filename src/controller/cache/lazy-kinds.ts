import type { Log } from "../../util/log.ts";
import { memoize } from "../../util/memo.ts";
import type { ResourceType } from "../../util/object.ts";
import { messageOf } from "../../util/text.ts";
import type { RegisteredKind } from "../provider.ts";
import type { CrdInformer } from "./crd-informer.ts";
import { crdName } from "./crd-state.ts";
import type { Informers } from "./informers.ts";

/** A kind whose module is not loaded at the start. */
export interface LazyKind {
  type: ResourceType;
  load(): Promise<RegisteredKind>;
}

/** Registers each kind that can depend on a served one once its CRD is installed, whoever serves it. Until then it costs no memory. */
export class LazyDependents {
  private readonly byCrd: Map<string, LazyKind>;
  private readonly loading = new Map<string, Promise<unknown>>();

  constructor(
    kinds: LazyKind[],
    private readonly crds: CrdInformer,
    private readonly informers: Informers,
    log: Log,
  ) {
    this.byCrd = new Map(kinds.map((kind) => [crdName(kind.type), kind]));
    crds.subscribe(({ metadata: { name } }) => {
      this.register(name)?.catch((error) => log.error({ crd: name }, `Cannot load the kind: ${messageOf(error)}`));
    });
  }

  /** Resolves once each kind that has a CRD is registered. Rejects if one cannot be, since its objects might block a deletion. */
  async registered(): Promise<void> {
    if (this.byCrd.size === 0) return;
    await this.crds.settled();
    await Promise.all([...this.byCrd.keys()].map((name) => this.crds.get(name) && this.register(name)));
  }

  private register(crd: string): Promise<unknown> | undefined {
    const kind = this.byCrd.get(crd);
    return kind && memoize(this.loading, crd, async () => this.informers.add(await kind.load()));
  }
}
