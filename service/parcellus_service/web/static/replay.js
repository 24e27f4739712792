// Stepping without a page load, by button, arrow key or a tap on the chart.
import { announce, byId, tableIn, warn } from "./swap.js";

const PLOT_WIDTH = 300;
const last = Number(byId("table").dataset.last);
const shown = () => Number(byId("table").dataset.step);
let wanted = shown();
let loading = false;

// One request at a time, for the step that was asked for last.
async function go(step) {
  wanted = Math.max(1, Math.min(last, step));
  if (loading) return;
  loading = true;
  try {
    while (wanted !== shown()) {
      const address = `?step=${wanted}`;
      const next = tableIn(await (await fetch(address)).text());
      if (!next) return location.assign(address);
      const focused = document.activeElement.id;
      byId("table").replaceWith(next);
      byId("keys").hidden = false;
      if (focused) byId(focused)?.focus({ preventScroll: true });
      if (wanted === shown()) history.replaceState(null, "", address);
      announce("recap");
      warn("");
    }
  } catch {
    wanted = shown();
    warn(byId("connection").dataset.lost);
  } finally {
    loading = false;
  }
}

const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && !modified(event)) go(wanted + by);
});

document.addEventListener("click", (event) => {
  const [link, chart] = [event.target.closest(".steps a"), event.target.closest(".chart")];
  if (link && !modified(event)) {
    event.preventDefault();
    const by = { back: -1, next: 1 }[link.id];
    go(by ? wanted + by : Number(new URL(link.href).searchParams.get("step")));
  } else if (chart) {
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM().inverse());
    const mark = event.target.closest(".slip");
    // On a phone the felt, which tells what happened there, is above the screen.
    if (chart.closest("#review")) document.querySelector(".felt").scrollIntoView({ block: "nearest" });
    go(mark ? Number(mark.dataset.step) : 1 + Math.round((x / PLOT_WIDTH) * (last - 1)));
  }
});

byId("keys").hidden = false;
