// Changes wait here, on the phone, and go to the server one at a time until each is answered.

import { alertWith } from "./alerts.js";
import { ask } from "./asking.js";
import { changed, game, refresh } from "./screen.js";

export { ask };

const PATIENCE = 8000;
// A request that outlives its page may be no longer than this.
const KEEPALIVE = 60000;
// So many refused changes are named, which leaves the screen some room.
const NAMED = 5;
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
let sending = null;
let inFlight = new AbortController();
let outdated = false;
let stuck = false;
const own = new Map();
const savedHere = new Set();
const refusals = new Set();
let lost = [];

/** Whether this page, rather than another tab of the same game, has changes to see through. */
export const responsible = () => own.size > 0;

/** Whether the server answers, but cannot save. */
export const blocked = () => stuck;

/** Whether this page made the change that took the game to `version`. */
export const sentHere = (version) => savedHere.has(version);

/** The changes that the server has not yet answered. */
export function waiting() {
  // One that another tab has delivered goes again, so that this one hears the answer too.
  const shelved = new Set(load().map((item) => item.key));
  return [...[...own.values()].map(({ item }) => item).filter(({ key }) => !shelved.has(key)), ...queue];
}

/** Those, and before them the saved ones that the screen does not show yet. */
export function unshown() {
  saved = saved.filter((item) => item.saved > Number(game().dataset.version));
  return [...saved, ...waiting()];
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
  own.set(item.key, { item, callbacks: [...(own.get(item.key)?.callbacks ?? []), done] });
  if (same) return;
  refusals.clear();
  lost = [];
  alertWith("refused", "");
  save([...load(), item]);
  changed();
  flush();
}

/** Send all that waits. It resolves to false if the server could not be reached. */
export function flush() {
  sending ??= deliverAll().finally(() => (sending = null));
  return sending;
}

async function deliverAll() {
  for (let item; (item = waiting()[0]); ) {
    const outcome = await deliver(item);
    if (outcome !== "settled") return outcome !== "unanswered";
  }
  return true;
}

/** Stop waiting for a reply that sleep has probably lost. The change keeps its key and goes again. */
export function giveUp() {
  inFlight.abort();
  inFlight = new AbortController();
}

async function deliver(item) {
  const { key, version, action, fields } = item;
  const csrf_token = document.querySelector("#act [name=csrf_token]").value;
  const envelope = { csrf_token, key, version, phone: item.phone, action: JSON.stringify(action) };
  const body = new URLSearchParams([...Object.entries(envelope), ...fields]);
  const keepalive = String(body).length < KEEPALIVE;
  const reply = await ask(`${base}/do`, { method: "POST", body, keepalive, signal: inFlight.signal }, PATIENCE);
  if (!reply) return "unanswered";
  // A 400 is an outdated CSRF token. The next screen brings a fresh one, unless cookies are off.
  stuck = reply.status === 507 || (reply.status === 400 && outdated);
  outdated = reply.status === 400;
  alertWith("stuck", stuck && `${reply.data.error} ${KEPT}`, { tone: "bad", lasting: true });
  if (outdated) refresh();
  if (outdated || stuck) return "kept";
  settle(item, reply);
  return "settled";
}

function settle(item, { status, data }) {
  const ok = status === 200;
  // An undo that waits behind a refused change would take back the wrong one.
  const over = ({ key, action }) => key === item.key || (!ok && ["undo", "redo"].includes(action.type));
  const heard = own.get(item.key)?.callbacks ?? [];
  for (const { key } of waiting().filter(over)) own.delete(key);
  save(load().filter((other) => !over(other)));
  if (ok) {
    saved.push({ ...item, saved: data.version });
    savedHere.add(data.version);
  } else {
    refusals.add(data.error);
    if (data.yours) lost.push(`“${data.yours}”`);
    const more = lost.length > NAMED ? ` and ${lost.length - NAMED} more` : "";
    const which = lost.length ? `: ${lost.slice(-NAMED).join(", ")}${more}` : "";
    alertWith("refused", `Not saved${which}. ${[...refusals].join(" ")}`, { tone: "bad" });
  }
  const navigated = heard.map((done) => done?.(ok)).some(Boolean);
  if (!navigated) refresh();
}

addEventListener("beforeunload", (event) => {
  if (!stored && queue.length) event.preventDefault();
});
