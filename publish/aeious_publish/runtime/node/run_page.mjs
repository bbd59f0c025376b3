// Runs a page's cells as the browser will. Arguments: Pyodide's folder, the zip of sources, a file
// that holds the request, which the reply replaces, and the bytecode cache.
import { readFileSync, writeFileSync } from "node:fs";
import { startPython } from "./start.mjs";

const [pyodideFolder, sources, exchange, cache] = process.argv.slice(2);
const python = await startPython(pyodideFolder, sources, cache);
python.pyimport("aeious_boot");
const browser = python.pyimport("aeious_widgets.browser");
writeFileSync(exchange, browser.respond("", readFileSync(exchange, "utf8")));
