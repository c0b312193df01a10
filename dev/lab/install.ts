import { installDatabases, installPrograms } from "./programs.ts";

await installDatabases();
console.log(await installPrograms());
