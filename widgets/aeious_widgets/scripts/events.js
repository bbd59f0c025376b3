// What a reader did to a control, as the event that Python takes.

/** Why a request failed if its Python died. Its events have not happened. */
export const LOST = new Error("the line to Python was lost");

export const sameLink = (one, other) =>
  Object.keys({ ...one, ...other }).every((key) => one[key] === other[key]);

export const isBlankNumber = (control) => "number" in control.dataset && !control.value.trim();

/** A press. Python drops it if the control has since turned to another subject, such as a character. */
export const pressEvent = ({ dataset: { key, subject } }) => (subject ? { key, subject } : { key });

export function valueEvent(control) {
  const value = control.type === "checkbox" ? String(Number(control.checked)) : control.value;
  return { ...pressEvent(control), value };
}

/** Makes the page show an event that the reader made before a reload. Gives its controls. */
export function reenact(root, { key, subject, value }) {
  const named = [...root.querySelectorAll("[data-key]")].filter(({ dataset }) => dataset.key === key && dataset.subject === subject);
  for (const control of named) {
    if (control.type === "radio") control.checked = control.value === value;
    else if (control.type === "checkbox") control.checked = value === "1";
    else control.value = value;
  }
  return named;
}

export async function fileEvent(control) {
  const most = Number(control.dataset.most ?? Infinity);
  const files = [...control.files].map(async (file) => ({
    name: file.name,
    type: file.type,
    size: file.size,
    modified: file.lastModified,
    // Python refuses an oversized file by its size, so there is no need to read it.
    content: file.size > most ? "" : await base64(file),
  }));
  const event = { key: control.dataset.key, files: await Promise.all(files) };
  control.value = ""; // or choosing the same file again would do nothing
  return event;
}

/** Adds an event to a queue. A value replaces the one just before it; a click never does. */
export function enqueue(queue, event) {
  const last = queue.at(-1);
  if ("value" in event && last?.key === event.key && last.subject === event.subject && "value" in last) queue.pop();
  queue.push(event);
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
