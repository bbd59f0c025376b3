// Pyodide compiles two small helpers that use wasm-gc, which crashes the page on iOS 18
// (github.com/pyodide/pyodide/issues/5428 and 5670). Refused them, it uses JavaScript instead.
// test_wasm_gc.py checks which browsers are refused them.
const HELPERS = /JsvError_Check|trampoline_call/;
const LARGEST_HELPER = 4096;

/** An iPad poses as a Mac, and other iOS browsers and home-screen apps hide WebKit's version. */
function mayCrash(agent) {
  if (!agent.includes("AppleWebKit/") || /Chrom(e|ium)\//.test(agent)) return false;
  const safari = agent.match(/Gecko\) Version\/(\d+)\S* (Mobile\/\S+ )?Safari\/\S+$/);
  return !safari || safari[1] < 26;
}

function refuseHelper(bytes) {
  if (bytes.byteLength <= LARGEST_HELPER && HELPERS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser");
  }
}

/** Call this before importing Pyodide, which compiles the first helper as it is imported. */
export function avoidUnsafeWasmGc() {
  if (!mayCrash(navigator.userAgent)) return;
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => {
    refuseHelper(bytes);
    return compile(bytes);
  };
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      refuseHelper(bytes);
      return new Module(bytes);
    },
  });
}
