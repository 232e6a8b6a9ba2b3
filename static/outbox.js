// Changes wait here, on the phone, and go to the server one at a time until each is answered.

import { alertWith } from "./alerts.js";
import { changed, game, refresh } from "./screen.js";

const PATIENCE = 8000;
const base = game().dataset.url;
const shelf = `outbox ${base}`;

// randomUUID needs https, which a club's Wi-Fi does not have.
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("").slice(0, 24);
const phone = randomId();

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

let saved = [];
let sending = false;
const callbacks = new Map();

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
  if (same) return;
  const item = { key: randomId(), phone, version, action, fields };
  callbacks.set(item.key, done);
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
  alertWith("full", reply.status === 507 && reply.data.error, { tone: "bad", lasting: true });
  // A 400 is an outdated CSRF token, and the next screen brings a fresh one.
  if (reply.status === 400) refresh();
  if ([400, 507].includes(reply.status)) return false;
  save(load().filter((other) => other.key !== key));
  const ok = reply.status === 200;
  if (ok) saved.push({ ...item, saved: reply.data.version });
  else alertWith("refused", `Not saved. ${reply.data.error}`, { tone: "bad" });
  const navigated = callbacks.get(key)?.(ok);
  callbacks.delete(key);
  changed();
  if (!navigated) refresh();
  return true;
}

/** The app's own reply, or null if there was none: a proxy's or a portal's page is not JSON. */
export async function ask(url, options, patience) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const headers = { Accept: "application/json" };
    const reply = await fetch(url, { ...options, headers, signal: abort.signal, cache: "no-store" });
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
