import type { ECR } from "@aws-sdk/client-ecr";
import { type Aws, quote, Terminal } from "moorline";

/** The id includes the registry, so that a repository which ACK managed in another account is never taken for its namesake here. */
export type Id = Record<"registryId" | "repositoryName", string>;

/** ECR would follow a registry id into any account whose policy allows it, while the claim records this account. */
export function reachable<Named extends Pick<Id, "registryId">>({ account }: Aws<ECR>, id: Named): Named {
  if (id.registryId === account) return id;
  throw new Terminal(
    `registryID ${quote(id.registryId)} is not account ${account}, where this object works. Remove it, or choose that account for the object`,
  );
}
