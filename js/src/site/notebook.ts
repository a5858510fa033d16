// Added to JupyterLite's page, for where a browser holds features back: over plain http, or in a private window.
import { element } from "./dom";

function showNotice() {
  const notices: Record<string, [string, string]> = JSON.parse(
    document.getElementById("notices")?.textContent ?? "",
  );
  const [sentence, close] = notices[navigator.language] ?? Object.values(notices)[0] ?? ["", ""];
  const button = element("button", {}, close);
  const notice = element("div", { id: "no-files", role: "status" }, `${sentence} `, button);
  notice.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:10000;padding:.6em 1em;background:#fff3d6;color:#1b2227;font:14px system-ui";
  button.onclick = () => notice.remove();
  document.body.append(notice);
}

if (!navigator.serviceWorker && !crossOriginIsolated) showNotice();
