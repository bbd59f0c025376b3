// Starts Pyodide from files that are already here, and leaves it nothing to fetch.
import { LOCK_FILE } from "./facts.js";

export function inflate({ body }) {
  return new Response(body.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/** `read(name)` gives a pack or an archive of sources, when an import first needs one. It cannot wait. */
export async function launch([engine, startZip, { loadPyodide }, { default: createPyodideModule }], indexURL, read) {
  const python = await new Promise((resolve, reject) => {
    // A real Response would copy the file twice more.
    self.fetch = async () => ({ ok: true, arrayBuffer: async () => startZip });
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(engine, imports).then(
        (instance) => ({ instance, module: engine }),
        reject,
      );
    loadPyodide({ indexURL, createPyodideModule, lockFileContents: JSON.stringify(LOCK_FILE) }).then(resolve, reject);
  });
  const mount = (name) => {
    python.FS.writeFile(`/${name}`, new Uint8Array(read(name)));
    return `/${name}`;
  };
  return { python, calculators: python.pyimport("aeious_boot").start(mount) };
}
