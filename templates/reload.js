// Added to every page by `manual serve`: reloads after a rebuild, and shows the findings and warnings.
(() => {
  const build = document.currentScript.dataset.build;
  const OPEN = "manual:findings-open";
  // The page and its sidebar end above the panel, so that it covers nothing.
  const STYLE = `
    html { scroll-padding-bottom: var(--panel); }
    body { padding-bottom: var(--panel); }
    #sidebar { bottom: var(--panel); }
    #serve-findings {
      position: fixed; inset: auto 0 0; z-index: 1000; max-height: 35vh; overflow: auto; padding: 0 1em;
      background: #2b2622; color: #fff; font: 14px/1.4 monospace; white-space: pre-wrap; overflow-wrap: anywhere;
    }
    #serve-findings summary { position: sticky; top: 0; padding: .5em 0; background: inherit; cursor: pointer; }
    #serve-findings > :not(summary) { display: block; margin-bottom: .7em; color: #ffd98a; text-decoration: none; }
    #serve-findings > .error { color: #ffb3ab; }
    #serve-findings > a::first-line { text-decoration: underline; }
    @media print { #serve-findings { display: none; } }`;
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function row({ severity, text, anchor }) {
    const properties = { className: severity, textContent: text };
    if (!anchor) return element("div", properties);
    return element("a", { ...properties, href: `${document.getElementById(anchor) ? "" : "index.html"}#${anchor}` });
  }

  function show(messages) {
    const errors = messages.filter(({ severity }) => severity === "error").length;
    const counts = Object.entries({ finding: errors, warning: messages.length - errors }).filter(([, count]) => count);
    const textContent = counts.map(([noun, count]) => `${count} ${noun}${count > 1 ? "s" : ""}`).join(", ");
    const panel = element("details", { id: "serve-findings", open: (sessionStorage[OPEN] ?? String(errors > 0)) === "true" });
    const summary = element("summary", { textContent, onclick: () => void (sessionStorage[OPEN] = !panel.open) });
    panel.append(summary, ...messages.map(row));
    document.body.append(element("style", { textContent: STYLE }), panel);
    new ResizeObserver(() => document.documentElement.style.setProperty("--panel", `${panel.offsetHeight}px`)).observe(panel);
  }

  // Told which build we show, the server answers when it has another. Hidden tabs would use up the connections so.
  async function poll(waits) {
    try {
      const status = await (await fetch(waits ? `/_status?${build}` : "/_status")).json();
      if (status.build !== build) return location.reload();
      if (status.messages.length && !document.getElementById("serve-findings")) show(status.messages);
      if (!document.hidden) return void poll(true);
    } catch {
      // The server is stopped. Keep asking, so that the page follows a restart.
    }
    setTimeout(poll, 300);
  }

  poll();
})();
