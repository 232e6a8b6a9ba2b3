// What the page shows is what its address says. This fetches it again and morphs it in.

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

/** Whether the last refresh never arrived, and none is on its way. */
export const behind = () => shown < wanted && !loading;

/** Whether the screen that was last asked for has yet to be shown. */
export const turning = () => shown < wanted;

export async function refresh() {
  const turn = ++wanted;
  loading++;
  changed();
  const request = { target: game(), swap: "outerMorph", turn };
  await htmx.ajax("GET", location.pathname + location.search, request);
  loading--;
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

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.turn || ctx.status !== "swapped" || ctx.response.status !== 200) return;
  shown = Math.max(shown, ctx.turn);
  if (shownPlace !== place()) document.getElementById("panel").scrollTop = 0;
  shownPlace = place();
  // A morph sets attributes, but a box or list that has been touched no longer follows them.
  for (const form of game().querySelectorAll("form[data-outbox]:not([hx-morph-skip])")) form.reset();
  changed();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("#game a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.pathname !== location.pathname) return;
  event.preventDefault();
  show(link.href, { replace: "replace" in link.dataset });
});

addEventListener("popstate", refresh);
