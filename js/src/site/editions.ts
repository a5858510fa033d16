// JupyterLite opens a student's saved copy of a notebook in place of the site's, however old that copy is.

const EDITION = "tiles_widget_edition"; // written by classroom/lessons/students.py

interface Notebook {
  metadata: Record<string, unknown>;
}

interface Context {
  path: string;
  ready: Promise<void>;
  model: { toJSON(): Notebook; fromJSON(notebook: Notebook): void };
  save(): Promise<void>;
}

interface Contents {
  get(path: string, options: { content: boolean }): Promise<unknown>;
  save(path: string, file: { type: string; format: string; content: Notebook }): Promise<unknown>;
}

/** The part of JupyterLab's application that is used here. */
export interface App {
  shell: { currentWidget: { context?: Context } | null; currentChanged: { connect(slot: () => void): void } };
  serviceManager: { contents: Contents };
}

/** Shows the site's version of each notebook that is opened. `onKept` hears where an earlier one went. */
export function keepCurrent(app: App, onKept: (path: string) => void) {
  const seen = new WeakSet<Context>();
  const check = async () => {
    const context = app.shell.currentWidget?.context;
    if (!context?.path.endsWith(".ipynb") || seen.has(context)) return;
    seen.add(context);
    const kept = await renew(context, app.serviceManager.contents);
    if (kept) onKept(kept);
  };
  app.shell.currentChanged.connect(check);
  check();
}

async function renew(context: Context, contents: Contents): Promise<string | null> {
  await context.ready;
  const address = `../files/${context.path.split("/").map(encodeURIComponent).join("/")}`;
  // A notebook of the student's own is not on the site.
  const published: Notebook | null = await fetch(address, { cache: "no-cache" })
    .then((reply) => reply.json())
    .catch(() => null);
  const edition = published?.metadata?.[EDITION];
  if (!published || !edition || context.model.toJSON().metadata[EDITION] === edition) return null;
  const kept = await freePath(context.path, contents);
  await contents.save(kept, { type: "notebook", format: "json", content: context.model.toJSON() });
  context.model.fromJSON(published);
  await context.save();
  return kept;
}

async function freePath(path: string, contents: Contents): Promise<string> {
  for (let number = 1; ; number++) {
    const name = path.replace(/\.ipynb$/, ` (${number}).ipynb`);
    if (!(await contents.get(name, { content: false }).catch(() => null))) return name;
  }
}
