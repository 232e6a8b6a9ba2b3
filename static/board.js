// The camera over a board, and one finger's taps and drags as points on it.

import { onChange } from "./screen.js";

const SLOP = 8;

/**
 * `svg` has a viewBox and holds #camera. Points are [x, y] in the space of `space()`.
 * `press(point)` returns {move(point), end(point), cancel()} to claim a drag, or nothing to pan.
 * `tap(point)` hears a press that never moved, and `moved()` every change of the view.
 */
export function createBoard(svg, { space, press, tap, moved, closest = 12 }) {
  const camera = () => svg.querySelector("#camera");
  space ??= camera;
  let finger = null;

  const pointOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(space().getScreenCTM().inverse());
    return [x, y];
  };

  /** The size of a screen pixel on the board. Styles have it as --px. */
  function pixel() {
    const { width, height } = svg.viewBox.baseVal;
    const fit = Math.min(svg.clientWidth / width, svg.clientHeight / height) || 1;
    return 1 / (fit * d3.zoomTransform(svg).k);
  }

  function redraw() {
    const { x, y, k } = d3.zoomTransform(svg);
    camera().style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    svg.style.setProperty("--px", `${pixel()}px`);
    moved?.();
  }

  const zoom = d3.zoom()
    .scaleExtent([1, closest])
    .filter((event) => event.type === "wheel" || event.touches?.length > 1 || !finger?.drag)
    .on("zoom", redraw);
  const selection = d3.select(svg).call(zoom).on("dblclick.zoom", null);

  function abandon() {
    finger?.drag?.cancel();
    finger = null;
  }

  // Pointer events come before the touch and mouse events that the zoom listens to.
  svg.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return abandon();
    finger = { id: event.pointerId, start: event, drag: press?.(pointOf(event)) };
    svg.setPointerCapture(event.pointerId);
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerId !== finger?.id) return;
    const { clientX, clientY } = finger.start;
    finger.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > SLOP;
    if (finger.moved) finger.drag?.move(pointOf(event));
  });
  svg.addEventListener("pointerup", (event) => {
    if (event.pointerId !== finger?.id) return;
    const { drag, moved } = finger;
    finger = null;
    if (moved) return drag?.end(pointOf(event));
    drag?.cancel();
    tap?.(pointOf(event));
  });
  svg.addEventListener("pointercancel", abandon);
  // A quick stroke would end as a fling, and Chromium spends the next tap on stopping that.
  svg.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false, capture: true });
  svg.addEventListener("contextmenu", (event) => event.preventDefault());

  document.addEventListener("click", ({ target }) => {
    const by = target.closest("[data-zoom]")?.dataset.zoom;
    if (by === "fit") selection.call(zoom.transform, d3.zoomIdentity);
    else if (by) selection.call(zoom.scaleBy, Number(by));
  });

  let frame;
  onChange(() => {
    const { x, y, width, height } = svg.viewBox.baseVal;
    zoom.translateExtent([[x, y], [x + width, y + height]]);
    if (frame && frame !== svg.getAttribute("viewBox")) selection.call(zoom.transform, d3.zoomIdentity);
    frame = svg.getAttribute("viewBox");
  });
  new ResizeObserver(redraw).observe(svg.parentElement);

  /** Bring a point of the viewBox to the middle, at a scale if one is given. */
  function look([x, y], scale) {
    if (scale) selection.call(zoom.scaleTo, scale);
    selection.call(zoom.translateTo, x, y);
  }

  return { pixel, look };
}
