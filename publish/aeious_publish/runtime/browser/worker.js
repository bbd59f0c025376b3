// Runs one tab's Python, off the page's thread.
import { startPython } from "./python.js";

const TIDY_AFTER_MS = 1000;
const HEAD_START_MS = 700;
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

/** On a slow line Python would crowd out the first slider's answers, whose file is named after the #. */
async function letAnswersGoFirst() {
  if (!location.hash) return;
  const answers = fetch(`../prepared/${location.hash.slice(1)}`).then((response) => response.blob());
  const patience = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  await Promise.race([answers, patience]).catch(() => {}); // the page sees to a missing file
}

letAnswersGoFirst()
  .then(() => startPython((progress) => postMessage({ status: { progress } })))
  .then(serve, (error) => postMessage({ status: { failed: error.message } }));
