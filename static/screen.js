// What the page shows is what its address says. This fetches it again and morphs it in.

import { alertWith } from "./alerts.js";
import { tap } from "./fingers.js";

export const game = () => document.getElementById("game");
export const argument = (name) => new URLSearchParams(location.search).get(name);

const watchers = [];
let wanted = 0;
let shown = 0;
let loading = 0;
let shownPlace = place();

/** Run `watcher` now, after every morph, and whenever the address or the outbox changes. */
export function onChange(watcher) {
  watchers.push(watcher);
  watcher();
}

export function changed() {
  watchers.forEach((watcher) => watcher());
}

/** Whether the screen lags the server's `beat` or its own address, and nothing is on its way. */
export const behind = (beat) => !loading && (turning() || beat !== Number(game().dataset.beat));

/** Whether the screen that was last asked for has yet to be shown. */
export const turning = () => shown < wanted;

/** The link that was tapped, until its screen is shown. */
export const opening = () => game().querySelector("[data-local-opening]");

function reached(turn) {
  shown = Math.max(shown, turn);
  if (!turning()) opening()?.removeAttribute("data-local-opening");
}

/** A morph in the middle of a tap would lose it, or give it to another button. */
async function fetchBetweenTaps(url, options) {
  const reply = await fetch(url, options);
  await reply.clone().arrayBuffer();
  await tap();
  return reply;
}

export async function refresh() {
  const turn = ++wanted;
  loading++;
  changed();
  const request = { target: game(), swap: "outerMorph", fetch: fetchBetweenTaps, turn };
  try {
    await htmx.ajax("GET", location.pathname + location.search, request);
  } finally {
    loading--;
  }
}

export function show(url, { replace = false } = {}) {
  const same = new URL(url, location.href).href === location.href;
  history[replace || same ? "replaceState" : "pushState"](null, "", url);
  return refresh();
}

/** This screen's address with some arguments changed, or dropped by null. */
export function here(changes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  return url.pathname + url.search;
}

// The panel scrolls back to its top only when it holds something else.
function place() {
  const page = document.querySelector("#panel [data-page]")?.dataset.page;
  return `${game().dataset.tab} ${page}`;
}

// A Wi-Fi portal's page, or an error's, must never take the game's place.
document.addEventListener("htmx:after:request", (event) => {
  const { turn, text, response } = event.detail.ctx;
  if (!turn || (turn === wanted && text.includes('<div id="game"'))) return;
  event.preventDefault();
  if (turn !== wanted || response.status < 400 || response.status > 501) return;
  reached(turn);
  // The poll reports a link that has stopped working.
  const failed = response.status !== 404 && "That screen could not be shown. Everything saved is safe.";
  alertWith("screen", failed, { tone: "bad" });
  changed();
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.turn || ctx.status !== "swapped") return;
  reached(ctx.turn);
  alertWith("screen", "");
  if (shownPlace !== place()) {
    const panel = document.getElementById("panel");
    panel.scrollTop = 0;
    if (document.activeElement === document.body) panel.focus({ preventScroll: true });
  }
  shownPlace = place();
  // A morph sets attributes, but a box or list that has been touched no longer follows them.
  for (const form of game().querySelectorAll("form[data-outbox]:not([hx-morph-skip])")) form.reset();
  changed();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("#game a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.pathname !== location.pathname || link.host !== location.host) return;
  event.preventDefault();
  opening()?.removeAttribute("data-local-opening");
  link.setAttribute("data-local-opening", "");
  show(link.href, { replace: "replace" in link.dataset });
});

addEventListener("popstate", refresh);
