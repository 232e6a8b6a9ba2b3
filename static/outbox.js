// Changes wait here, on the phone, and go to the server one at a time until each is answered.

import { alertWith } from "./alerts.js";
import { changed, game, refresh } from "./screen.js";

const PATIENCE = 8000;
const KEPT = "Your change is kept on this phone, and will be sent when it can be saved.";
const base = game().dataset.url;
const shelf = `outbox ${base}`;

// Storage may be off or full. The queue then lasts as long as the page does.
let queue = [];
let stored = true;
function load() {
  try {
    if (stored) queue = JSON.parse(localStorage.getItem(shelf)) ?? [];
  } catch {
    stored = false;
  }
  return queue;
}
function save(items) {
  queue = items;
  try {
    if (items.length) localStorage.setItem(shelf, JSON.stringify(items));
    else localStorage.removeItem(shelf);
  } catch {
    stored = false;
  }
}

// randomUUID needs https, which a club's Wi-Fi does not have.
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("").slice(0, 24);
// A page that is reloaded with changes still waiting carries on as the same sender.
const phone = load()[0]?.phone ?? randomId();

let saved = [];
let sending = false;
let outdated = false;
const callbacks = new Map();
const refusals = new Set();

/** Whether this page, rather than another tab of the same game, has changes to see through. */
export const responsible = () => load().some((item) => callbacks.has(item.key));

/** The changes that the server has not yet answered. */
export const waiting = load;

/** Those, and before them the saved ones that the screen does not show yet. */
export function unshown() {
  saved = saved.filter((item) => item.saved > Number(game().dataset.version));
  return [...saved, ...load()];
}

/**
 * Queue an action. `fields` are a form's pairs of name and value, and `version` is the one that
 * the player was looking at. `done` hears whether it was saved.
 */
export function send(action, { fields = [], version = game().dataset.version, done } = {}) {
  const last = unshown().at(-1);
  const same = last && JSON.stringify([last.action, last.fields]) === JSON.stringify([action, fields]);
  if (same && last.saved) return void queueMicrotask(() => done?.(true));
  const item = same ? last : { key: randomId(), phone, version, action, fields };
  callbacks.set(item.key, [...(callbacks.get(item.key) ?? []), done]);
  if (same) return;
  refusals.clear();
  alertWith("refused", "");
  save([...load(), item]);
  changed();
  flush();
}

export async function flush() {
  if (sending) return;
  sending = true;
  try {
    while (load().length && (await deliver(queue[0])));
  } finally {
    sending = false;
  }
}

/** Whether the server settled it, one way or the other. */
async function deliver(item) {
  const { key, version, action, fields } = item;
  const csrf_token = document.querySelector("#act [name=csrf_token]").value;
  const envelope = { csrf_token, key, version, phone: item.phone, action: JSON.stringify(action) };
  const body = new URLSearchParams([...Object.entries(envelope), ...fields]);
  const reply = await ask(`${base}/do`, { method: "POST", body }, PATIENCE);
  if (!reply) return false;
  // A 400 is an outdated CSRF token. The next screen brings a fresh one, unless cookies are off.
  const stuck = reply.status === 507 || (reply.status === 400 && outdated);
  outdated = reply.status === 400;
  alertWith("stuck", stuck && `${reply.data.error} ${KEPT}`, { tone: "bad", lasting: true });
  if (outdated) refresh();
  if (outdated || stuck) return false;
  settle(item, reply);
  return true;
}

function settle(item, { status, data }) {
  const ok = status === 200;
  // An undo that waits behind a refused change would take back the wrong one.
  const moot = ({ action }) => !ok && ["undo", "redo"].includes(action.type);
  save(load().filter((other) => other.key !== item.key && !moot(other)));
  if (ok) saved.push({ ...item, saved: data.version });
  else refusals.add(data.error);
  if (!ok) alertWith("refused", `Not saved. ${[...refusals].join(" ")}`, { tone: "bad" });
  const heard = callbacks.get(item.key) ?? [];
  callbacks.delete(item.key);
  const navigated = heard.map((done) => done?.(ok)).some(Boolean);
  changed();
  if (!navigated) refresh();
}

/** The app's own reply, or null if there was none: a proxy's or a portal's page is not JSON. */
export async function ask(url, options, patience) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const headers = { Accept: "application/json" };
    const reply = await fetch(url, { ...options, headers, signal: abort.signal, cache: "no-store" });
    if ([429, 502, 503, 504].includes(reply.status)) return null;
    return { status: reply.status, data: await reply.json() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

addEventListener("beforeunload", (event) => {
  if (!stored && queue.length) event.preventDefault();
});
