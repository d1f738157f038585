import { BAR_X, HALF, type Layout, LEFT_X, POINT, RAIL, RIGHT_X, TRAY_X, WIDTH } from './layout';
import { draw } from './svg';

/** The empty board: its frame, cloth, points and trays. */
export function drawSurface(layer: SVGElement, layout: Layout): void {
  const { height, middle, reach } = layout;
  const inner = height - 2 * RAIL;
  layer.replaceChildren();
  draw(layer, 'rect', { class: 'frame', width: WIDTH, height });
  draw(layer, 'rect', { fill: 'url(#sheen)', width: WIDTH, height });
  for (const x of [LEFT_X, RIGHT_X]) draw(layer, 'rect', { class: 'cloth', x, y: RAIL, width: HALF, height: inner });

  for (let place = 0; place < 24; place++) {
    const top = place >= 12;
    const x = layout.x(place);
    const base = layout.y(top, 0);
    const d = `M${x - 48} ${base}L${x} ${layout.y(top, reach)}L${x + 48} ${base}z`;
    draw(layer, 'path', { class: `point ${place % 2 ? 'even' : 'odd'}`, d });
  }
  for (const x of [LEFT_X, RIGHT_X]) draw(layer, 'rect', { class: 'well', fill: 'url(#well)', x, y: RAIL, width: HALF, height: inner });

  const trayHeight = 446;
  for (const y of [RAIL, height - RAIL - trayHeight]) {
    draw(layer, 'rect', { class: 'tray', x: TRAY_X, y, width: POINT, height: trayHeight, rx: 8 });
  }
  const seam = BAR_X + POINT / 2;
  draw(layer, 'path', { class: 'seam', d: `M${seam} 0V${height}` });
  for (const y of [middle * 0.42, middle * 1.58]) {
    draw(layer, 'rect', { class: 'hinge', x: seam - 17, y: y - 42, width: 34, height: 84, rx: 5 });
    draw(layer, 'path', { class: 'seam', d: `M${seam} ${y - 42}v84` });
    for (const dx of [-9, 9]) for (const dy of [-26, 26]) draw(layer, 'circle', { class: 'shade', cx: seam + dx, cy: y + dy, r: 3.5 });
  }
}

/** The points' numbers, as the near player counts them or as the far one does. */
export function drawNumbers(layer: SVGElement, layout: Layout, near: boolean): void {
  layer.replaceChildren();
  for (let place = 0; place < 24; place++) {
    const at = { x: layout.x(place), y: layout.y(place >= 12, -RAIL / 2) };
    draw(layer, 'text', at, String(near ? place + 1 : 24 - place));
  }
}
