// Says what another phone has just done, and keeps a thumb from landing on what that changed.

import { alertWith } from "./alerts.js";
import { sentHere, waiting } from "./outbox.js";
import { game, onChange } from "./screen.js";

const SHOWN = 4000;
// Nobody reads a new button and taps it sooner than this.
const REACTION = 400;

const buttons = () => [...game().querySelectorAll("button[form=act]")];
const meaning = (button) => button.value + button.title;

let before = [];
document.addEventListener("htmx:before:swap", () => {
  before = buttons().map((button) => [button.getBoundingClientRect(), meaning(button)]);
});

/** Both players answer the same tape question, and the slower must not answer the next one. */
function guardChangedButtons() {
  for (const button of buttons()) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const wasHere = before.filter(([old]) => old.left < x + width && x < old.right && old.top < y + height && y < old.bottom);
    if (!wasHere.length || wasHere.some(([, meant]) => meant === meaning(button))) continue;
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), REACTION);
  }
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("button[form=act][aria-disabled]")) return;
  event.preventDefault();
  alertWith("refused", `${game().dataset.latest} as you tapped, so nothing was sent. Look again.`);
});

let timer;
function say(text) {
  document.getElementById("news").textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(say, SHOWN, "");
}

let seen = game().dataset.version;
onChange(() => {
  const { version, latest, reversal } = game().dataset;
  const fresh = version !== seen;
  seen = version;
  // The same line says that a change is not saved, which matters more.
  if (waiting().length) return say("");
  if (!fresh) return;
  const own = sentHere(Number(version));
  say(own && !reversal ? "" : latest);
  if (!own) guardChangedButtons();
});
