// The Worker that runs a reader's code. Its first message holds all the files that it needs.
import { inflate, launch } from "./launch.js";
import { avoidUnsafeWasmGc } from "./wasm-gc.js";

// Not by a Blob, which WebKit cannot read in a Worker that has no origin.
const importBytes = (bytes) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

async function start({ files, published, home }) {
  avoidUnsafeWasmGc();
  const parts = await Promise.all([
    WebAssembly.compile(files["pyodide.asm.wasm"]),
    inflate(new Response(files["start.bin"])),
    importBytes(files["pyodide.js"]),
    importBytes(files["pyodide.asm.js"]),
  ]);
  const { python, calculators } = await launch(parts, home, (name) => files[name]);
  return { calculators, notebook: python.pyimport("aeious_notebook").Notebook(published) };
}

function answer({ calculators, notebook }, { ticket, cell, address, request, forget }) {
  if (forget) return calculators.forget(forget);
  if (address) return calculators.respond(address, JSON.stringify(request));
  return notebook.run(JSON.stringify(cell), (output) => postMessage({ ticket, output }));
}

const lastLine = (error) => String(error.message ?? error).trim().split("\n").pop();

let started;
onmessage = async ({ data }) => {
  if (data.files) return void (started = start(data));
  let python;
  try {
    python = await started;
    postMessage({ ticket: data.ticket, reply: answer(python, data) });
  } catch (error) {
    const isDead = !python || error.name !== "PythonError";
    postMessage({ ticket: data.ticket, [isDead ? "died" : "error"]: lastLine(error) });
  }
};
