// Whether a finger is on the screen, so that nothing moves between its landing and its tap.

// The click comes a moment after the finger lifts.
const CLICK = 80;

let press = null;

function listen(type, heard) {
  document.addEventListener(type, (event) => event.isPrimary && heard(event), true);
}

listen("pointerdown", ({ target }) => {
  press?.end();
  const mine = { control: target.closest("a, button, summary, label, input, select") };
  mine.over = new Promise((over) => {
    mine.end = () => {
      if (press === mine) press = null;
      over();
    };
  });
  // An open list or menu can swallow the lift.
  setTimeout(mine.end, mine.control ? 700 : 10000);
  press = mine;
});
for (const type of ["pointerup", "pointercancel"]) listen(type, () => press && setTimeout(press.end, CLICK));

/** A promise of the end of the tap or drag under way, if there is one. */
export const gesture = () => press?.over;

/** The same, but only for a tap on a button, link or field. */
export const tap = () => press?.control && press.over;
