// Runs the request handler on Pyodide. `lsrl site` writes BUILD above this line.
import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const FOLDER = new URL("python/", import.meta.url).href;
const LARGE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];
const SHARE_SPENT_DOWNLOADING = 0.85;

/** Counts bytes as they arrive. Pyodide has no hook for progress, so this wraps its fetch. */
function reportDownloads(fail) {
  const plainFetch = self.fetch;
  const total = LARGE_FILES.reduce((sum, name) => sum + BUILD.sizes[name], 0);
  let received = 0;
  self.fetch = async (url, options) => {
    const name = String(url).slice(FOLDER.length);
    const lost = () => fail(new Error(`${name} could not be downloaded`));
    const response = await plainFetch(url, options).catch(lost);
    if (!response?.ok) return new Promise(lost);
    if (!LARGE_FILES.includes(name)) return response;
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.length;
        postMessage({ progress: (SHARE_SPENT_DOWNLOADING * received) / total });
        controller.enqueue(chunk);
      },
    });
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
    response.body.pipeTo(counter.writable).catch(lost);
    return new Response(counter.readable, { headers: { "Content-Type": type } });
  };
}

async function start() {
  const [pyodide, packages] = await Promise.all([
    loadPyodide({ indexURL: FOLDER, createPyodideModule, env: { PYTHONOPTIMIZE: "2" } }),
    fetch(`${FOLDER}packages.zip`).then((response) => response.arrayBuffer()),
  ]);
  postMessage({ progress: 0.92 });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(packages, "zip", { extractDir });
  return pyodide.runPython(`
    from lsrl.web.handler import respond
    lambda body: respond(body.to_bytes())
  `);
}

// Pyodide would wait for ever on a failed download.
const responder = Promise.race([new Promise((_, fail) => reportDownloads(fail)), start()]);

self.onmessage = async ({ data: { id, body } }) => {
  try {
    postMessage({ id, reply: (await responder)(body) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
};
