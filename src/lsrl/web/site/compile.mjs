// Turns each archive in ./sources into one of bytecode in ./compiled. Bytecode belongs to one
// version of Python, so Pyodide itself must compile it.
import { pathToFileURL } from "node:url";

const COMPILE = `
import importlib.util, marshal, pathlib, warnings, zipfile

UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
warnings.simplefilter("ignore", SyntaxWarning)
pathlib.Path("/build/compiled").mkdir()
for path in pathlib.Path("/build/sources").iterdir():
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(f"/build/compiled/{path.name}", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=2)
                name, content = name + "c", UNCHECKED_HEADER + marshal.dumps(code)
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
`;

try {
  const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/build", process.cwd());
  pyodide.runPython(COMPILE);
} catch (error) {
  // Left to itself, Node.js would print the whole of Pyodide's one line of source.
  console.error(error.message);
  process.exit(1);
}
