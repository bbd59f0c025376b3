// Has Pagefind index a book's sections, and writes only the files that our own results need.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

const UNUSED = /^pagefind-(.*ui|highlight|worker)\./;
const MOST_FRAGMENTS = 4; // or the offline copy would fetch a file for every section

const [packages, job, folder] = process.argv.slice(2);
const pagefind = await import(pathToFileURL(join(packages, "pagefind/lib/index.js")));
const { language, records } = JSON.parse(readFileSync(job, "utf8"));

function checked(reply) {
  if (reply.errors.length) throw new Error(reply.errors.join("\n"));
  return reply;
}

const options = { includeCharacters: "#", maxFragments: MOST_FRAGMENTS };
const { index } = checked(await pagefind.createIndex(options));
for (const record of records) checked(await index.addCustomRecord({ ...record, language }));
for (const { path, content } of checked(await index.getFiles()).files) {
  if (UNUSED.test(path)) continue;
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}
await pagefind.close();
