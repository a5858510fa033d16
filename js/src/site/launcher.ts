// Added by cli/launcher.py to JupyterLab's page. It clears the screen, and starts the desk and the lessons.
import { whenStarted } from "./application";

const WIDGET = "application/vnd.jupyter.widget-view+json";

interface Signal<Value = unknown> {
  connect(slot: (sender: unknown, value: Value) => void): void;
}

interface Cell {
  cell_type: string;
  source: string | string[];
  outputs?: { data?: Record<string, { model_id?: string }> }[];
}

interface Kernel {
  requestCommInfo(content: object): Promise<{ content: { comms?: Record<string, unknown> } }>;
}

interface Notebook {
  context: { path: string; ready: Promise<void>; model: { toJSON(): { cells: Cell[] } } };
  content: {
    activeCellIndex: number;
    widgets: { model: { executionState?: string } }[];
    scrollToItem(index: number, align: "start"): Promise<void>;
  };
  sessionContext: {
    statusChanged: Signal<string>;
    kernelChanged: Signal;
    session: { kernel: Kernel | null } | null;
  };
}

interface Tab extends Partial<Notebook> {
  id: string;
  close(): void;
}

interface App {
  restored: Promise<void>;
  commands: { execute(command: string): Promise<unknown> };
  shell: {
    currentWidget: Tab | null;
    currentChanged: Signal;
    widgets(area: "main"): Iterable<Tab>;
    collapseLeft(): void;
  };
}

const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "");
const selfStarting = new Map<string, string[][]>(Object.entries(config.selfStarting));

const cellsOf = (notebook: Notebook) =>
  notebook.context.model.toJSON().cells.filter((cell) => [cell.source].flat().join("").trim());

/** The place counts too: elsewhere, `import` could find somebody else's file beside the notebook. */
function isOurs(notebook: Notebook): boolean {
  const written = cellsOf(notebook).map((cell) => [cell.cell_type, [cell.source].flat().join("")]);
  return JSON.stringify(written) === JSON.stringify(selfStarting.get(notebook.context.path));
}

/** After a reload, or in a second window, the kernel may still have the widgets, and a class may be using them. */
async function needsRunning(notebook: Notebook, kernel: Kernel): Promise<boolean> {
  const live = (await kernel.requestCommInfo({})).content.comms ?? {};
  const outputs = cellsOf(notebook).flatMap((cell) => cell.outputs ?? []);
  const isLive = outputs.some((output) => (output.data?.[WIDGET]?.model_id ?? "") in live);
  return !isLive && !notebook.content.widgets.some((cell) => cell.model.executionState === "running");
}

/** Runs it once for each start of its kernel, when it is in front. Gives the check for that. */
function starter(app: App, notebook: Notebook): () => void {
  const { sessionContext, content } = notebook;
  const isInFront = () => app.shell.currentWidget?.context === notebook.context;
  let isDue = true;

  async function start() {
    await notebook.context.ready;
    const kernel = sessionContext.session?.kernel;
    if (!isDue || !kernel || !isInFront() || !isOurs(notebook)) return;
    isDue = false;
    if (!(await needsRunning(notebook, kernel))) return;
    // The command runs whatever is in front by now.
    isDue = !isInFront();
    if (isDue || !isOurs(notebook)) return;
    await app.commands.execute("notebook:run-all-cells");
    if (!document.activeElement?.closest(".tw")) content.activeCellIndex = 0; // or the desk would lose the keys
    await content.scrollToItem(0, "start");
  }

  sessionContext.kernelChanged.connect(() => {
    isDue = true;
  });
  sessionContext.statusChanged.connect((_, status) => {
    if (status.endsWith("restarting")) isDue = true;
    if (status === "idle") void start();
  });
  return start;
}

async function clearTheScreen(app: App, first: Promise<void>) {
  await first;
  app.shell.collapseLeft();
  for (const tab of [...app.shell.widgets("main")]) if (tab.id.startsWith("launcher-")) tab.close();
}

whenStarted<App>(async (app) => {
  await app.restored;
  const starters = new WeakMap<Tab, () => void>();
  let isCleared = false;
  const look = () => {
    const tab = app.shell.currentWidget;
    if (!tab?.context || !tab.sessionContext) return;
    if (!isCleared) void clearTheScreen(app, tab.context.ready);
    isCleared = true;
    if (!selfStarting.has(tab.context.path)) return;
    if (!starters.has(tab)) starters.set(tab, starter(app, tab as Notebook));
    starters.get(tab)?.();
  };
  app.shell.currentChanged.connect(look);
  look();
});
