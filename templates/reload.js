// Added to every page by `manual serve`: reloads after a rebuild, and shows the findings.
(() => {
  const build = document.currentScript.dataset.build;

  function show(errors) {
    const panel = document.createElement("details");
    panel.id = "serve-findings";
    panel.open = true;
    panel.style.cssText =
      "position:fixed;inset:auto 0 0;z-index:1000;max-height:35vh;overflow:auto;margin:0;padding:.5em 1em;" +
      "background:#3b0d0c;color:#fff;font:14px/1.4 monospace;white-space:pre-wrap";
    const summary = document.createElement("summary");
    summary.textContent = errors.length === 1 ? "1 finding" : `${errors.length} findings`;
    panel.append(summary, errors.join("\n\n"));
    document.body.append(panel);
  }

  async function poll() {
    try {
      const status = await (await fetch("/_status")).json();
      if (status.build !== build) return location.reload();
      if (status.errors.length && !document.getElementById("serve-findings")) show(status.errors);
    } catch {
      // The server is stopped. Keep asking, so that the page follows a restart.
    }
    setTimeout(poll, 300);
  }

  poll();
})();
