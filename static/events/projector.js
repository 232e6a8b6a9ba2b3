// Shows the projector page's slides in turn.

import "./live.js";

const SECONDS = 12;
const hold = document.getElementById("hold");
let timer, round;

function turn(step) {
  const slides = [...document.querySelectorAll(".slide")];
  const shown = slides.findIndex((slide) => "localShown" in slide.dataset);
  // The whole hall is waiting for a new round's pairings, so they come at once.
  const before = round;
  round = document.getElementById("live").dataset.round;
  const afresh = shown < 0 || round !== before;
  const next = afresh ? 0 : (shown + step + slides.length) % slides.length;
  slides.forEach((slide, index) => slide.toggleAttribute("data-local-shown", index === next));
  if (!step && !afresh && timer) return;
  clearTimeout(timer);
  timer = setTimeout(onward, SECONDS * 1000);
}

function onward() {
  timer = null;
  turn(hold.getAttribute("aria-pressed") === "true" ? 0 : 1);
}

hold.addEventListener("click", () => {
  hold.setAttribute("aria-pressed", hold.getAttribute("aria-pressed") !== "true");
});
document.addEventListener("click", ({ target }) => target.dataset.step && turn(Number(target.dataset.step)));
document.addEventListener("keydown", ({ key }) => turn({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
// A morph may take away the slide that is showing.
document.addEventListener("htmx:finally:request", () => turn(0));
document.body.classList.add("cycling");
turn(0);
