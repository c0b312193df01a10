import {
  describeAmbiguity,
  type MapEntry,
  mapEntryOf,
  matchingSelectors,
  type Placement,
  type RoleOptions,
} from "../dialects/ack/placement.ts";
import type { KubeObject } from "../support/object.ts";
import { messageOf } from "../support/text.ts";

export interface RolesOptions extends RoleOptions {
  /** Where the role maps are. */
  systemNamespace: string;
}

/** Where the role maps and IAMRoleSelectors come from. */
export interface RoleSource {
  /** Resolves once `selectors` has them all. */
  loadSelectors(): Promise<void>;
  selectors(): Iterable<KubeObject>;
  map(namespace: string, name: string): Promise<KubeObject | undefined>;
}

/** Chooses an object's IAM role. */
export class Roles {
  constructor(
    private readonly source: RoleSource,
    private readonly options: RolesOptions,
  ) {}

  /** Nothing for the operator's own identity. What cannot be known is an error, and never that identity. */
  async roleOf(placement: Placement): Promise<string | undefined> {
    if (this.options.selectors) await this.source.loadSelectors().catch(unreadable("the IAMRoleSelectors"));
    const selected = this.selected(placement);
    if (selected.length > 1) throw new Error(describeAmbiguity(selected));
    if (selected[0]) return String(selected[0].spec?.arn);
    const entry = mapEntryOf(placement, this.options);
    return entry && this.lookUp(entry);
  }

  /** As far as they have been loaded. */
  selected(placement: Placement): KubeObject[] {
    return matchingSelectors(this.source.selectors(), placement);
  }

  private async lookUp({ map, keys }: MapEntry): Promise<string> {
    const namespace = this.options.systemNamespace;
    const found = await this.source.map(namespace, map).catch(unreadable(`the ConfigMap ${namespace}/${map}`));
    const roles = new Map(Object.entries(found?.data ?? {}));
    const role = keys.map((key) => roles.get(key)?.trim()).find(Boolean);
    if (role) return role;
    throw new Error(
      `The ConfigMap ${namespace}/${map} has no role for ${keys.join(" or ")}, which the Namespace names. Add one`,
    );
  }
}

function unreadable(description: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`Cannot read ${description}, which may choose this object's role: ${messageOf(error)}`);
  };
}
