// Run by Node.js while the playground is built, in a folder with its parts. It imports what the
// page will, and puts each of those modules in its archive compiled, in place of its source.
// It then tries NumPy on a few examples, whose counts tracer checks against a recount.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
console.log("Pyodide started");
process.on("uncaughtException", (error) => {
  console.log(String(error).trim());
  process.exit(1);
});
const archives = ["packages.zip", "python_stdlib.zip"];
for (const name of archives) pyodide.FS.writeFile(`/tmp/${name}`, readFileSync(name));
pyodide.runPython(`
import importlib.util, marshal, shutil, site, sys, zipfile

packages = site.getsitepackages()[0]
shutil.unpack_archive("/tmp/packages.zip", packages)
from tracer.playground.session import respond
import tracer.kinds.classes.kind, tracer.kinds.given.kind  # which trace loads on demand
respond('{"format": "html", "form": {"example": "spam", "asked": "f1", "answer": "1"}}')
import tracer.playground.trying
paths = sorted({getattr(module, "__file__", None) or "" for module in sys.modules.values()})

HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never checked again
SHOWN = "count/plain.py", "exercises/solutions.py"  # whose source is read

def members(archive, home):
    for member in archive.namelist():
        content, path = archive.read(member), f"{home}/{member}"
        if path in paths and member.endswith(".py") and not member.endswith(SHOWN):
            code = compile(content, path, "exec", dont_inherit=True)
            member, content = member + "c", HEADER + marshal.dumps(code)
        yield member, content

for name, home in (("packages.zip", packages), ("python_stdlib.zip", sys.path[sys.path[0] == ""])):
    every = [*members(zipfile.ZipFile("/tmp/" + name), home)]
    with zipfile.ZipFile("/tmp/" + name, "w") as archive:
        for member, content in every:
            archive.writestr(zipfile.ZipInfo(member), content)

for kind, example in (("trace", "pets"), ("sweep", "screening"), ("calibration", "calibrated")):
    getattr(tracer, kind)(example=example).to_text()
`);
for (const name of archives) writeFileSync(name, pyodide.FS.readFile(`/tmp/${name}`));
