// Bundles each src/<name>/index.tsx. The bundles are committed, so that users never need Node.
import { existsSync, readdirSync } from "node:fs";
import { build, context } from "esbuild";

const entryPoints = readdirSync("src")
  .map((name) => ({ in: `src/${name}/index.tsx`, out: name }))
  .filter((entry) => existsSync(entry.in));

// Beside its page's script, the students' site has a worker, Python's loader and an addition to JupyterLite.
for (const name of ["worker", "loader", "notebook"]) {
  entryPoints.push({ in: `src/site/${name}.ts`, out: `site-${name}` });
}

const options = {
  entryPoints,
  outdir: "../tiles_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome105", "firefox121", "safari16"],
  banner: { js: "/* Includes Preact. MIT License, Copyright (c) 2015-present Jason Miller. */" },
};

if (process.argv.includes("--watch")) {
  // A kernel started with ANYWIDGET_HMR=1, and with Python's `watchfiles`, reloads each bundle as it changes.
  const builder = await context({ ...options, logLevel: "info" });
  await builder.watch();
} else {
  await build(options);
}
