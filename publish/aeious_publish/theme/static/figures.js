// Draws a page's Mermaid diagrams and Plotly figures. Each library is fetched only when one is met.
const loaded = {};
let diagrams = 0;

function library(name) {
  return (loaded[name] ??= new Promise((onload, reject) => {
    const onerror = () => {
      delete loaded[name];
      reject(new Error("Its script did not load. Check your connection."));
    };
    const src = new URL(`${name}.js`, import.meta.url).href;
    const script = Object.assign(document.createElement("script"), { src, onload, onerror });
    script.dataset.book = "";
    document.head.append(script);
  }));
}

// Mermaid works out its other colours from these, so it cannot take the book's CSS variables.
const PALETTES = {
  light: { background: "#faf6ee", primaryColor: "#f1eadb", primaryTextColor: "#26212b", primaryBorderColor: "#857a6c", lineColor: "#5f5664", edgeLabelBackground: "#faf6ee" },
  dark: { darkMode: true, background: "#17161c", primaryColor: "#2b2934", primaryTextColor: "#ece7de", primaryBorderColor: "#847d92", lineColor: "#b4acb9", edgeLabelBackground: "#17161c" },
};

/** Draws it in both themes, so that the stylesheet can choose at once, as printing needs. */
async function drawDiagram(place) {
  const { fontFamily } = getComputedStyle(document.body);
  const source = place.querySelector("pre").textContent;
  await Promise.all([library("mermaid.tiny"), document.fonts.ready]);
  const drawings = [];
  for (const [scheme, palette] of Object.entries(PALETTES)) {
    const theme = scheme === "dark" ? "dark" : "default";
    mermaid.initialize({ startOnLoad: false, suppressErrorRendering: true, look: "classic", theme, fontFamily, themeVariables: { ...palette, fontFamily, mainBkg: palette.primaryColor, nodeBorder: palette.primaryBorderColor } });
    const { svg } = await mermaid.render(`diagram-${diagrams++}`, source);
    drawings.push(`<div class="when-${scheme}">${svg}</div>`);
  }
  place.innerHTML = drawings.join("");
  // A wide diagram scrolls before its words become too small to read.
  place.style.setProperty("--least", `${0.7 * place.querySelector("svg").viewBox.baseVal.width}px`);
}

const PLOTLY_INK = "#2a3f5f"; // writing.css turns this into the book's ink
const CLEAR = "rgba(0, 0, 0, 0)";
const FAINT = "rgba(128, 128, 128, 0.3)";

/** Plotly's usual look, on the page's own paper. A figure with colours of its own keeps them. */
function onPaper(layout) {
  const isUsual = layout.template?.layout?.font?.color === PLOTLY_INK;
  if (!isUsual || layout.paper_bgcolor || layout.plot_bgcolor || layout.font?.color) return false;
  layout.template.layout = JSON.parse(JSON.stringify(layout.template.layout), (key, value) => {
    if (/(bg|background)color$/.test(key)) return CLEAR;
    return /^(grid|line|zeroline)color$/.test(key) ? FAINT : value;
  });
  return true;
}

async function drawPlot(place) {
  const { data, layout = {}, frames, config } = JSON.parse(place.dataset.figure);
  await library("plotly.min");
  place.classList.toggle("on-paper", onPaper(layout));
  if (layout.template?.layout) {
    const top = layout.title?.text ? 70 : 36;
    layout.template.layout.margin ??= { l: 48, r: 16, t: top, b: 48 };
  }
  place.replaceChildren();
  await Plotly.newPlot(place, { data, layout, frames, config: { displaylogo: false, showSendToCloud: false, ...config } });
  const resizing = new ResizeObserver(() => place.offsetWidth && Plotly.Plots.resize(place));
  resizing.observe(place);
  const tidy = () => {
    resizing.disconnect();
    Plotly.purge(place);
  };
  document.addEventListener("book:leave", tidy, { once: true });
}

async function drawAll() {
  for (const place of document.querySelectorAll(":is(.mermaid-diagram, .plotly-figure):not([data-drawn])")) {
    if (!place.isConnected) return;
    try {
      await (place.matches(".plotly-figure") ? drawPlot(place) : drawDiagram(place));
      place.dataset.drawn = "yes";
    } catch (error) {
      place.dataset.drawn = "no";
      place.prepend(Object.assign(document.createElement("p"), { textContent: `This could not be drawn. ${error.message}` }));
    }
  }
}

// One at a time, since Mermaid has one theme at a time.
let queue = drawAll();
document.addEventListener("book:arrive", () => (queue = queue.then(drawAll)));
