// Conveniences only: every rule page works without this.

const showAddress = (url) => history.replaceState(null, "", url);

// The way back holds a game's key. A cookie has it now, so the address is made safe to share.
const arrived = new URL(location.href);
if (arrived.searchParams.has("back")) {
  arrived.searchParams.delete("back");
  showAddress(arrived);
}

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// An answer to the previous inputs must not pass for one to these.
const answers = document.querySelectorAll("#verdict, #working, #results");
const unreachable = document.getElementById("unreachable");
const markOld = (old) => answers.forEach((answer) => answer.classList.toggle("old", old));
let latest;

document.addEventListener("input", () => markOld(true));
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => (latest = ctx));
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx !== latest) return;
  const answered = ctx.response?.status === 200;
  unreachable.hidden = answered;
  answers.forEach((answer) => (answer.hidden = !answered));
  if (!answered) return;
  markOld(false);
  showAddress(document.querySelector("[data-address]")?.dataset.address ?? ctx.request.action);
});
