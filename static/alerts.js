// The strip under the bar. Each kind of message has one slot.

import { gesture } from "./fingers.js";

const slots = new Map();

/** Show `text` until it is dismissed or replaced, or with none clear the slot. */
export function alertWith(slot, text, { tone = "warn", lasting = false } = {}) {
  // The strip pushes the board down, which would throw a drag off.
  if (gesture()) return void gesture().then(() => alertWith(slot, text, { tone, lasting }));
  if (slots.get(slot)?.firstChild.textContent === text) return;
  slots.get(slot)?.remove();
  slots.delete(slot);
  if (!text) return;
  const notice = Object.assign(document.createElement("div"), { className: `notice ${tone}` });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (!lasting) {
    const dismiss = { type: "button", className: "quiet", textContent: "OK" };
    const onclick = () => alertWith(slot, "");
    notice.append(Object.assign(document.createElement("button"), dismiss, { onclick }));
  }
  slots.set(slot, notice);
  document.getElementById("alerts").append(notice);
}
