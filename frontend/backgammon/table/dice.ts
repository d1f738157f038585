import type { SeatNo } from '../core/board';
import { HALF, type Layout, LEFT_X, POINT, RIGHT_X, type Spot, TRAY_X } from './layout';
import { animate, draw, put } from './svg';
import { COLORS } from './wording';

export interface Die {
  face: number;
  seat: SeatNo;
  spent: boolean;
}

export interface Cube {
  /** Null where there is no cube: in the Crawford game and in a match to one point. */
  value: number | null;
  owner: SeatNo | null;
  /** Who must answer, while it is on offer. */
  offeredTo: SeatNo | null;
}

const SIZE = 104;
const GAP = 20;
/** Cells of a three by three grid, by face. */
const PIPS = ['', '4', '26', '246', '0268', '02468', '023568'];

/** The dice lie to their thrower's right, as on a real board. */
export function drawDice(layer: SVGElement, layout: Layout, dice: Die[], near: boolean, thrown: boolean): void {
  layer.replaceChildren();
  const centre = (near ? RIGHT_X : LEFT_X) + HALF / 2;
  dice.forEach(({ face, seat, spent }, index) => {
    const place = draw(layer, 'g', { class: `die ${COLORS[seat]}${spent ? ' spent' : ''}`, 'data-face': face });
    put(place, [centre + (index - (dice.length - 1) / 2) * (SIZE + GAP), layout.middle]);
    const die = draw(place, 'g');
    const square = { x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE, rx: 20 };
    draw(die, 'rect', { ...square, class: 'shade', x: square.x + 3, y: square.y + 7 });
    draw(die, 'rect', { ...square, class: 'rim' });
    for (const cell of [...(PIPS[face] ?? '')].map(Number)) {
      draw(die, 'circle', { cx: ((cell % 3) - 1) * 27, cy: (Math.floor(cell / 3) - 1) * 27, r: 10 });
    }
    const tumble = `translate(${near ? 130 : -130}px, ${index % 2 ? 50 : -40}px) rotate(${200 + 70 * index}deg) scale(0.6)`;
    if (thrown) animate(die, [{ transform: tumble, opacity: 0 }, { transform: 'none', opacity: 1 }], 380);
  });
}

/** Beside the board while it is anyone's, on the bar at its owner's end, and on the cloth when offered. */
export function cubeSpot(layout: Layout, { owner, offeredTo }: Cube, near: SeatNo, reader: SeatNo): Spot {
  if (offeredTo !== null) return [(offeredTo === reader ? RIGHT_X : LEFT_X) + HALF / 2, layout.middle];
  if (owner === null) return [TRAY_X + POINT / 2, layout.middle];
  return [RIGHT_X - POINT / 2, layout.y(owner !== near, 46)];
}
