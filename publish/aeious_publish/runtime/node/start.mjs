// Starts the browser's Python under Node, on our sources.
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const PACKAGE = "aeious_publish/runtime/node"; // so that mypy and Pyodide find a module by one name

export const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

export async function startPython(pyodideFolder, sources, cache) {
  const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")));
  const python = await loadPyodide({
    // Pyodide would guess this from a stack trace, and guess wrong if the path has parentheses.
    indexURL: pyodideFolder + sep,
    // Positions within a line serve only a traceback's carets, and are a fifth of the bytecode.
    env: { PYTHONNODEBUGRANGES: "1", PYTHONPATH: "/sources.zip" },
    fsInit: (files) => files.writeFile("/sources.zip", readFileSync(sources)),
  });
  python.mountNodeFS("/bytecode", cache);
  python.FS.mkdirTree(`/home/pyodide/${PACKAGE}`);
  for (const name of ["compiling.py", "packing.py"]) python.FS.writeFile(`${PACKAGE}/${name}`, beside(name));
  python.pyimport("aeious_publish.runtime.node.compiling").import_from_kept_bytecode();
  return python;
}
