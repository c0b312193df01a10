import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const linesOf = (file: string) => readFileSync(file, "utf8").split("\n");

/** The folders whose files make `make build` run again. */
const [, folders] = /^SOURCES := \$\(shell find (.+?) -name/m.exec(readFileSync("Makefile", "utf8"));

test.each(folders.split(" "))("the image is built with the folder %s", (folder) => {
  expect(linesOf("Containerfile")).toContain(`COPY ${folder} ${folder}`);
  expect(linesOf(".dockerignore")).toContain(`!${folder}`);
});

/** The chart is the one published folder that the operator does not read. */
const published = JSON.parse(readFileSync("package.json", "utf8")).files.filter((folder) => folder !== "chart");

test.each(published)("the image has the package's folder %s", (folder) => {
  expect(linesOf("Containerfile")).toContain(`COPY --from=build /app/${folder} ${folder}`);
});
