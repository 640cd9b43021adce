// Starts the worker. Gives a function that sends it one message after another, and awaits each reply.
function startPython(onStep) {
  const source = document.getElementById("worker").textContent;
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(source)}`, {
    type: "module",
  });
  const send = (message) =>
    new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(event.message ?? "the worker did not start");
      worker.onmessage = ({ data }) =>
        data.step ? onStep(data.step) : data.failure ? reject(data.failure) : resolve(data.reply);
      worker.postMessage(message);
    });
  const parts = [...document.querySelectorAll("[data-part]")];
  const started = send({
    parts: Object.fromEntries(parts.map((part) => [part.dataset.part, part.textContent])),
  });
  for (const part of parts) part.remove();
  let latest = started;
  return (message) => (latest = latest.catch(() => started).then(() => send(message)));
}
