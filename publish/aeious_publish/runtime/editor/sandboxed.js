// The Worker that runs a reader's code. Its first message holds all the files that it needs.
import { inflate, launch } from "./launch.js";
import { avoidUnsafeWasmGc } from "./wasm-gc.js";

const importBlob = (blob) => import(URL.createObjectURL(new Blob([blob], { type: "text/javascript" })));

async function start({ files, published, home }) {
  avoidUnsafeWasmGc();
  const parts = await Promise.all([
    files["pyodide.asm.wasm"].arrayBuffer().then(WebAssembly.compile),
    inflate(new Response(files["start.bin"])),
    importBlob(files["pyodide.js"]),
    importBlob(files["pyodide.asm.js"]),
  ]);
  const { python, calculators } = await launch(parts, home, (name) => new FileReaderSync().readAsArrayBuffer(files[name]));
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
