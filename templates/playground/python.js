// Starts a worker. Gives a function that sends it one message after another, and awaits each reply.
// Until the reply, the worker may tell of its progress. The function's `end` ends the worker.
function startPython(onStep) {
  const source = document.getElementById("worker").textContent;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, {
    type: "module",
  });
  const send = (message, onProgress) =>
    new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(event.message ?? "the worker did not start");
      worker.onmessage = ({ data }) => {
        if (data.step) onProgress?.(data.step);
        else if (data.failure) reject(data.failure);
        else resolve(data.reply);
      };
      worker.postMessage(message);
    });
  const parts = [...document.querySelectorAll("[data-part]")];
  const started = send(
    { parts: Object.fromEntries(parts.map((part) => [part.dataset.part, part.textContent])) },
    onStep,
  );
  function end() {
    worker.onmessage = null; // what it has already sent is dropped too
    worker.terminate();
  }
  let latest = started;
  const ask = (message, onProgress) =>
    (latest = latest.catch(() => started).then(() => send(message, onProgress)));
  return Object.assign(ask, { end });
}
