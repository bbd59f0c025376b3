// Runs precompile.py inside Pyodide, because bytecode must come from the Python that will run it.
// Arguments: Pyodide's folder, the zip of sources, and the file to write.
import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

const [pyodideFolder, sources, output] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
const python = await loadPyodide({
  // Pyodide would guess this from a stack trace, and guess wrong if the path has parentheses.
  indexURL: pyodideFolder + sep,
  // Positions within a line serve only a traceback's carets, and are a fifth of the bytecode.
  env: { PYTHONNODEBUGRANGES: "1", PYTHONPATH: "/sources.zip" },
  fsInit: (files) => files.writeFile("/sources.zip", readFileSync(sources)),
});
try {
  python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(`${error.message}\nA calculator cannot be imported in the browser's Python.`);
  process.exit(1);
}
// Compressed whole, the zip is smaller, and the browser unpacks it faster than Python would.
writeFileSync(output, deflateSync(python.FS.readFile("/start.zip"), { level: 9 }));
