import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createProgram } from "../../src/cli/program.ts";
import { allKinds, awsKinds } from "../../src/registry/all-kinds.ts";
import { kindCounts } from "./counts.ts";
import { flagTables } from "./flags.ts";
import { indexPage, kindPage, kindsByService, pageName, servicePage } from "./kinds.ts";
import { withBlock } from "./markdown.ts";
import { notesOf, servicePageName } from "./services.ts";

export const ROOT: string = fileURLToPath(new URL("../../", import.meta.url));

/** Every page in this folder is generated whole. */
export const REFERENCE = "docs/reference";

type Page = [path: string, text: string];

/** Each page that is generated, in whole or in part, as it should be. */
export function generatedPages(): Page[] {
  const untagged = awsKinds.filter(({ tagging }) => tagging === undefined);
  return [
    filled("README.md", { kinds: kindCounts(allKinds) }),
    filled("docs/policies.md", {
      guarded: kindsByService(
        untagged.filter(({ readParentOwner }) => readParentOwner),
        "reference/",
      ),
      untagged: kindsByService(
        untagged.filter(({ readParentOwner }) => !readParentOwner),
        "reference/",
      ),
    }),
    filled("docs/flags.md", { flags: flagTables(createProgram()) }),
    [`${REFERENCE}/README.md`, `${indexPage(allKinds)}\n`],
    ...allKinds.map((entry): Page => [`${REFERENCE}/${pageName(entry.kind)}`, `${kindPage(entry)}\n`]),
    ...servicePages(),
  ];
}

function servicePages(): Page[] {
  return allKinds.flatMap((entry): Page[] => {
    const kinds = allKinds.filter(({ service }) => service === entry.service);
    const notes = entry === kinds[0] && notesOf(entry);
    return notes ? [[`${REFERENCE}/${servicePageName(entry)}`, `${servicePage(notes, kinds)}\n`]] : [];
  });
}

function filled(path: string, blocks: Record<string, string>): Page {
  const page = readFileSync(join(ROOT, path), "utf8");
  return [path, Object.entries(blocks).reduce((text, block) => withBlock(text, ...block), page)];
}
