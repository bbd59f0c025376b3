// Runs precompile.py inside Pyodide, because bytecode must come from the Python that will run it.
// Arguments: Pyodide's folder, the zip of sources, and the zip to write.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodideFolder, sources, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const python = await loadPyodide();
python.FS.writeFile("/sources.zip", readFileSync(sources));
try {
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
writeFileSync(output, python.FS.readFile("/start.zip"));
