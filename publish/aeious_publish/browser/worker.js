// Runs Python off the page's thread. As a SharedWorker it serves every page of one site.
import { startPython } from "./python.js";

const ports = new Set();
let status = { progress: 0 };
let pages = 0;

function announce(news) {
  status = news;
  for (const port of ports) port.postMessage(news);
}

const python = startPython((progress) => announce({ progress })).then(
  (calculators) => {
    announce({ ready: true });
    return calculators;
  },
  (error) => {
    announce({ failed: error.message });
    close(); // so that a retry starts a new worker and does not join this one
  },
);

function serve(port) {
  const page = ++pages;
  const addresses = new Set();
  ports.add(port);
  port.postMessage(status);
  port.onmessage = async ({ data: { ticket, id, request, leaving } }) => {
    if (leaving) ports.delete(port);
    const calculators = await python;
    if (leaving) return addresses.forEach((address) => calculators.forget(address));
    const address = `${page}/${id}`;
    addresses.add(address);
    try {
      port.postMessage({ ticket, reply: calculators.respond(address, JSON.stringify(request)) });
    } catch (error) {
      port.postMessage({ ticket, error: error.message.trim().split("\n").pop() });
      if (error.pyodide_fatal_error) {
        announce({ failed: error.message });
        close();
      }
    }
  };
}

if ("onconnect" in self) self.onconnect = (event) => serve(event.ports[0]);
else serve(self);
