// Downloads and starts Pyodide. Its own loader hangs on a failed download, so the downloads are
// made and checked here, and Pyodide is handed the results. test_loading.py refuses each file.
import { SIZES } from "./facts.js";
import { inflate, launch } from "./launch.js";
import { avoidUnsafeWasmGc } from "./wasm-gc.js";

const STALLED_MS = 30_000;
const REPORT_EVERY_MS = 400; // each report repaints every calculator, on a core that Python needs
const here = (name) => new URL(name, import.meta.url).href;

export async function startPython(onProgress) {
  avoidUnsafeWasmGc();
  const { download, stalled } = downloader(onProgress);
  const parts = await Promise.race([
    stalled,
    Promise.all([
      download("pyodide.asm.wasm").then(compile),
      download("start.bin").then(inflate),
      import("./pyodide.js"),
      import("./pyodide.asm.js"),
    ]),
  ]);
  return (await launch(parts, here("."), fetchAtOnce)).calculators;
}

function compile(response) {
  // Streaming is faster, but needs a content type that not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : response.arrayBuffer().then(WebAssembly.compile);
}

function downloader(onProgress) {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let received = 0;
  let reportedAt = performance.now();
  let timer;
  let giveUp;
  const stalled = new Promise((_, reject) => (giveUp = reject));
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => giveUp(new Error("the download stalled")), STALLED_MS);
  };

  async function count(body) {
    const reader = body.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      expectMore();
      received += chunk.value.length;
      if (received < total && performance.now() - reportedAt < REPORT_EVERY_MS) continue;
      reportedAt = performance.now();
      onProgress(Math.floor((100 * received) / total));
    }
  }

  async function download(name) {
    expectMore();
    const response = await fetch(here(name));
    if (!response.ok) throw new Error(`${name} gave error ${response.status}`);
    count(response.clone().body).catch(giveUp);
    return response;
  }
  return { download, stalled };
}

// An import cannot wait for a promise, hence the synchronous requests.
function fetchAtOnce(name) {
  const request = new XMLHttpRequest();
  request.open("GET", here(name), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name} gave error ${request.status}`);
  return request.response;
}
