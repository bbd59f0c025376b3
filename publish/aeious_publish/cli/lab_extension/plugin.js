// A prebuilt JupyterLab extension that needs no bundler. It makes the lab show what the site shows.
(() => {
  const NAME = "aeious-lab";
  const here = document.currentScript.src;
  const load = (file) => import(new URL(file, here));
  let shared;

  async function library(name) {
    const [offer] = Object.values(shared[name]);
    return (await offer.get())();
  }

  /** jupyterlab-myst has no hook for syntax, but it takes its parser from the shared libraries. */
  function extendParser() {
    const extended = (offer) => async () => {
      const [factory, { withBookSyntax }] = await Promise.all([offer.get(), load("syntax.js")]);
      const parser = withBookSyntax(factory());
      return () => parser;
    };
    // A proxy, since the parser may be offered before this runs or after.
    shared["myst-parser"] = new Proxy(shared["myst-parser"] ?? {}, {
      get: (offers, version) => (offers[version]?.get ? { ...offers[version], get: extended(offers[version]) } : offers[version]),
    });
  }

  async function plugin() {
    const [running, links, pages] = await Promise.all(["running.js", "links.js", "pages.js"].map(load));
    const { ToolbarButton } = await library("@jupyterlab/ui-components");
    function activate(app) {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL("pages.css", here) });
      document.head.append(link);
      pages.showPages(app, ToolbarButton);
      links.followLinks(app, running.runPages(app, library));
    }
    return { id: `${NAME}:pages`, autoStart: true, activate };
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB[NAME] = {
    init(scope) {
      shared = scope;
      extendParser();
    },
    async get() {
      const made = await plugin();
      return () => ({ __esModule: true, default: made });
    },
  };
})();
