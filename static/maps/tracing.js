// The ground as the editor draws it: the picture lies over the terrain, so that both can be seen.

import { Ground } from "../hexmap/ground.js";

const LEGIBLE = 9;

export class Tracing extends Ground {
  /** {image, matrix, strength}, or nothing. */
  picture = null;

  drawHexes(pen, hexes) {
    super.drawHexes(pen, hexes);
    const { grid, chart } = this;
    if (this.drawPicture(pen)) pen.stroke(grid.outline(hexes), "mark", 0);
    else if (pen.scale < LEGIBLE) pen.stroke(grid.outline(hexes), "grid", 0);
    if (pen.scale < LEGIBLE) return;
    // A map's own terrains share two colours, so each also shows its letter.
    const lettered = hexes.map((at) => [grid.marks[grid.cell(at)], ...grid.centre(at)]);
    pen.write(lettered.filter(([mark]) => chart.own.includes(mark)), "glyph", 0.7);
  }

  drawBitmap(pen) {
    super.drawBitmap(pen);
    this.drawPicture(pen);
  }

  drawPicture(pen) {
    if (!this.picture?.strength) return false;
    pen.context.globalAlpha = this.picture.strength;
    pen.picture(this.picture.image, this.picture.matrix);
    pen.context.globalAlpha = 1;
    return true;
  }
}
