// Runs precompile.py inside Pyodide, because bytecode must come from the Python that will run it.
// Arguments: Pyodide's folder, the zip of sources, the folder to write in, and the bytecode cache.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { beside, startPython } from "./start.mjs";

const [pyodideFolder, sources, output, cache] = process.argv.slice(2);
const python = await startPython(pyodideFolder, sources, cache);
python.FS.mkdir("/packs");
try {
  python.runPython(beside("precompile.py"));
} catch (error) {
  console.error(`${error.message}\nA calculator cannot be imported in the browser's Python.`);
  process.exit(1);
}
for (const name of python.FS.readdir("/packs").filter((name) => name.endsWith(".bin"))) {
  writeFileSync(join(output, name), deflateSync(python.FS.readFile(`/packs/${name}`)));
}
