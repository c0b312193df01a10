import type { AwsService } from "../../src/clouds/aws/kind.ts";
import type { ImpliedPermission } from "../../src/clouds/aws/permissions.ts";
import { sentence } from "../../src/util/text.ts";
import { code, denseTable, plain, section } from "./markdown.ts";

/** Empty for a service whose calls need only their own actions. */
export function permissionsSection({ permissions: { implied = [], leftOut } }: AwsService): string {
  const rows = implied.map((permission) => [actionsOf(permission), plain(permission.reason)]);
  return section(
    "Permissions",
    rows.length > 0
      ? "Besides the actions of its calls, [`moorline iam-policy`](../aws.md#the-iam-policy) allows:"
      : "",
    rows.length > 0 ? denseTable(["Actions", "Why"], rows) : "",
    leftOut ? `**Add what your manifests need.** ${plain(sentence(leftOut))}` : "",
  );
}

function actionsOf({ actions, onlyWhere = {} }: ImpliedPermission): string {
  const conditions = Object.keys(onlyWhere).map((key) => `, confined by ${code(key)}`);
  return actions.map(code).join(", ") + conditions.join("");
}
