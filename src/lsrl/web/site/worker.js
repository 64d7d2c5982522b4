// Runs the request handler on Pyodide. `lsrl site` writes BUILD above this line.
import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const FOLDER = new URL("python/", import.meta.url).href;
const LARGE_FILES = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];
const SHARE_SPENT_DOWNLOADING = 0.85;

/** Counts bytes as they arrive. Pyodide has no hook for progress, so this wraps its fetch. */
function reportDownloads() {
  const plainFetch = self.fetch;
  const total = LARGE_FILES.reduce((sum, name) => sum + BUILD.sizes[name], 0);
  let received = 0;
  self.fetch = async (url, options) => {
    const response = await plainFetch(url, options);
    const name = String(url).slice(FOLDER.length);
    if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
    if (!LARGE_FILES.includes(name)) return response;
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.length;
        postMessage({ progress: (SHARE_SPENT_DOWNLOADING * received) / total });
        controller.enqueue(chunk);
      },
    });
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
    return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
  };
}

async function start() {
  reportDownloads();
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

const responder = start();

self.onmessage = async ({ data: { id, body } }) => {
  try {
    const bytes = await body.arrayBuffer();
    postMessage({ id, reply: (await responder)(new Uint8Array(bytes)) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
};
