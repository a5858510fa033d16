/** JupyterLab has no event for its start. */
export function whenStarted<App>(use: (app: App) => void) {
  const waiting = setInterval(() => {
    const app = (window as { jupyterapp?: App }).jupyterapp;
    if (!app) return;
    clearInterval(waiting);
    use(app);
  }, 100);
}
