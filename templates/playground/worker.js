// Python, off the page's thread. A page opened from disk can fetch nothing, so each of Pyodide's
// files is answered from the parts that the page sends. WebKit lets this worker read no Blob.
let pyodide, respond;

async function unpacked(base64) {
  const bytes =
    Uint8Array.fromBase64?.(base64) ??
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(
    new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
}

async function start(packed) {
  postMessage({ step: "unpacking" });
  const parts = Object.fromEntries(
    await Promise.all(
      Object.entries(packed).map(async ([name, text]) => [name, await unpacked(text)]),
    ),
  );
  const module = (name) =>
    import(
      `data:text/javascript;charset=utf-8,${encodeURIComponent(new TextDecoder().decode(parts[name]))}`
    );
  self.fetch = async (address) =>
    new Response(parts[String(address).split("/").pop()], {
      headers: { "Content-Type": "application/wasm" },
    });

  postMessage({ step: "the interpreter" });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    module("pyodide.mjs"),
    module("pyodide.asm.mjs"),
  ]);
  pyodide = await loadPyodide({ indexURL: "file:///parts/", createPyodideModule });

  postMessage({ step: "NumPy and tracer" });
  pyodide.unpackArchive(parts["packages.zip"], "zip", {
    extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
  });
  pyodide.FS.mkdir("/data");
  pyodide.FS.chdir("/data");
  pyodide.runPython("import sys; sys.path[:] = filter(None, sys.path)"); // so a dropped file is never imported
  respond = pyodide.pyimport("tracer.playground.session").respond;
  postMessage({ step: "the first page" });
}

async function answer({ request, file }) {
  for (const name of pyodide.FS.readdir(".").slice(2)) pyodide.FS.unlink(name);
  if (file) pyodide.FS.writeFile(request.file, new Uint8Array(file));
  return JSON.parse(respond(JSON.stringify(request)));
}

// With no form, it only gets ready.
function tryCode(request) {
  const onCall = (call) => postMessage({ step: { call } });
  const { respond } = pyodide.pyimport("tracer.playground.trying");
  return JSON.parse(respond(JSON.stringify(request), onCall));
}

self.onmessage = async ({ data }) => {
  try {
    if (data.code) postMessage({ reply: tryCode(data.code) });
    else postMessage({ reply: await (data.parts ? start(data.parts) : answer(data)) });
  } catch (error) {
    postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};
