// The pages about a game work without this. It adds copying, printing and a smoother replay.

for (const button of document.querySelectorAll("[data-copy], [data-print]")) button.hidden = false;

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const copy = target.closest("[data-copy]");
  if (!copy) return;
  copy.parentElement.querySelector("input").select();
  // navigator.clipboard needs https, which a club's Wi-Fi does not have.
  if (document.execCommand("copy")) copy.textContent = "Copied";
});

const replay = document.getElementById("replay");
const slider = document.getElementById("slider");

/** Steps replace the address, so that Back leaves the replay instead of rewinding it. */
function showStep(step) {
  slider.value = step;
  history.replaceState(null, "", `?step=${slider.value}`);
  const request = { source: replay, target: replay, select: "#replay", swap: "outerMorph" };
  htmx.ajax("GET", location.href, request);
}

replay?.addEventListener("change", () => showStep(slider.value));
replay?.addEventListener("submit", (event) => {
  event.preventDefault();
  // Quick taps count on from the slider, which is ahead of the picture.
  const { by } = event.submitter.dataset;
  showStep(by ? slider.valueAsNumber + Number(by) : event.submitter.value);
});
