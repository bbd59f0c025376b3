// Runs precompile.py inside Pyodide, because bytecode must come from the Python that will run it.
// Arguments: Pyodide's folder, the zip of sources, the file to write, and the bytecode cache.
import { readFileSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { startPython } from "./start.mjs";

const [pyodideFolder, sources, output, cache] = process.argv.slice(2);
const python = await startPython(pyodideFolder, sources);
python.mountNodeFS("/bytecode", cache);
try {
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(`${error.message}\nA calculator cannot be imported in the browser's Python.`);
  process.exit(1);
}
// Compressed whole, the zip is smaller, and the browser unpacks it faster than Python would.
writeFileSync(output, deflateSync(python.FS.readFile("/start.zip"), { level: 9 }));
