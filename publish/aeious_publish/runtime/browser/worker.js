// Runs one tab's Python, off the page's thread.
import { startPython } from "./python.js";

const TIDY_AFTER_MS = 1000;
let tidying;

const lock = `aeious-worker-${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});

/** The page is told first, so that it takes the silence that follows for work and not death. */
function work(task, ticket) {
  postMessage({ working: true });
  try {
    postMessage({ ticket, reply: task() });
  } catch (error) {
    const lastLine = error.message.trim().split("\n").pop();
    postMessage({ ticket, error: lastLine, crashed: error.pyodide_fatal_error });
  }
}

function serve(python) {
  onmessage = ({ data: { ticket, address, request, forget } }) => {
    if (ticket) return work(() => python.respond(address, JSON.stringify(request)), ticket);
    if (!forget) return postMessage({});
    work(() => python.forget(forget));
    clearTimeout(tidying);
    tidying = setTimeout(() => work(() => python.tidy()), TIDY_AFTER_MS);
  };
  postMessage({ status: { ready: true } });
}

startPython((progress) => postMessage({ status: { progress } })).then(serve, (error) =>
  postMessage({ status: { failed: error.message } }),
);
