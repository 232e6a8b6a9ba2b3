// Sends an event's forms without leaving the page, so that a refusal or a dropped connection
// loses nothing. Every form carries a key, so sending one again does nothing twice.

import { ask } from "../asking.js";
import { refresh } from "./live.js";

const PATIENCE = 20_000;
const UNSENT = "No answer came from the server, so this may not be saved. It is safe to send it again.";

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function release(form) {
  form.querySelector("[data-local-reply]")?.remove();
  delete form.dataset.localHeld;
  if (!form.matches("[data-local-typed]")) form.removeAttribute("hx-morph-skip");
}

/** Say why it was not saved. `onward` is the label and the deed of a way to go on. */
function explain(form, text, onward) {
  const notice = make("div", { className: `reply notice ${onward ? "warn" : "bad"}`, tabIndex: -1 });
  notice.setAttribute("role", "alert");
  notice.dataset.localReply = "";
  const buttons = make("div", { className: "row" });
  const button = (textContent, className, onclick) =>
    buttons.append(make("button", { type: "button", textContent, className, onclick }));
  if (onward) button(onward.label, "primary", onward.go);
  button(onward ? "Cancel" : "OK", "", () => {
    release(form);
    if (document.querySelector("#live[data-poll]")) refresh();
  });
  notice.append(make("p", { textContent: text }), buttons);
  form.append(notice);
  notice.focus({ preventScroll: true });
  notice.scrollIntoView({ block: "nearest" });
}

async function send(form, submitter, extra = {}) {
  if (document.body.hasAttribute("data-busy")) return;
  const body = new FormData(form);
  if (submitter?.name) body.set(submitter.name, submitter.value);
  for (const [name, value] of Object.entries(extra)) body.set(name, value);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  release(form);
  form.setAttribute("hx-morph-skip", "");
  form.dataset.localHeld = "";
  document.body.toggleAttribute("data-busy", true);
  const patience = form.enctype === "multipart/form-data" ? 6 * PATIENCE : PATIENCE;
  const reply = await ask(url, { method: "POST", body }, patience);
  if (reply?.status === 200) return saved(form, new URL(reply.data.next, location.href));
  document.body.removeAttribute("data-busy");
  const again = (label, fields) => ({ label, go: () => send(form, submitter, { ...extra, ...fields }) });
  if (!reply) explain(form, UNSENT, again("Send it again"));
  else explain(form, reply.data.error, reply.data.again && again(reply.data.label, reply.data.again));
}

async function saved(form, next) {
  delete form.dataset.localTyped;
  release(form);
  const staying = next.pathname + next.search === location.pathname + location.search;
  if (!staying) return location.assign(next);
  if (!document.querySelector("#live[data-poll]")) return location.replace(next);
  form.reset();
  await refresh();
  document.body.removeAttribute("data-busy");
}

document.addEventListener("submit", (event) => {
  if (event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
addEventListener("pageshow", () => document.body.removeAttribute("data-busy"));
