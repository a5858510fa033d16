// Bundles each src/<name>/index.tsx. The bundles are committed, so that users never need Node.
import { existsSync, readdirSync } from "node:fs";
import { build, context } from "esbuild";

const entry = (name) => ({ in: `src/${name}/index.tsx`, out: name });
const views = readdirSync("src")
  .filter((name) => existsSync(entry(name).in))
  .map(entry);

// Beside its page's script, the students' site has a worker, Python's loader and an addition to JupyterLite.
// The last is the addition to the JupyterLab that `tiles-widget` starts.
const ofTheSite = ["worker", "loader", "notebook", "launcher"].map((name) => ({
  in: `src/site/${name}.ts`,
  out: `site-${name}`,
}));

// Widgets share a page, and one style sheet, so the order in which they appear cannot restyle any.
const sheet = { in: "src/widgets.css", out: "widgets" };

const options = {
  entryPoints: [...views, ...ofTheSite, sheet],
  outdir: "../tiles_widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome105", "firefox121", "safari16"],
  banner: { js: "/* Includes Preact. MIT License, Copyright (c) 2015-present Jason Miller. */" },
};
if (process.argv.includes("--watch")) {
  // A kernel started with ANYWIDGET_HMR=1, and with Python's `watchfiles`, reloads each bundle as it changes.
  await (await context({ ...options, logLevel: "info" })).watch();
} else {
  await build(options);
}
