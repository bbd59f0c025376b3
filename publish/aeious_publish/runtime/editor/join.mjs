// Joins the editor's libraries into one script. Arguments: node_modules, and the file to write.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [packages, outfile] = process.argv.slice(2);
const contents = readFileSync(new URL("libraries.mjs", import.meta.url), "utf8");
createRequire(join(packages, "any.js"))("esbuild").buildSync({
  stdin: { contents, resolveDir: packages },
  outfile,
  bundle: true,
  minify: true,
  format: "esm",
  legalComments: "none", // they are in licences.txt
});
