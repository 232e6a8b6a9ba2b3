// Counts a round's clock down by the server's time, since a phone's own may be wrong.

let ahead = -Infinity;

/** The server's time in seconds, as just heard. */
export function heard(now) {
  ahead = now - Date.now() / 1000;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    // A page may come from a cache, which can only make its time too early.
    ahead = Math.max(ahead, clock.dataset.now - Date.now() / 1000);
    const left = Math.ceil(clock.dataset.ends - ahead - Date.now() / 1000);
    const size = Math.abs(left);
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    const minutes = (size % 3600) / 60;
    const start = size >= 3600 ? `${Math.floor(size / 3600)}:${two(minutes)}` : Math.floor(minutes);
    clock.firstElementChild.textContent = `${start}:${two(size % 60)}`;
    clock.lastElementChild.textContent = left < 0 ? "over time" : "left";
    clock.classList.toggle("over", left < 0);
  }
}

setInterval(tick, 250);
