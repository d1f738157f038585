import { find } from '../../site/dom';
import { say } from '../../site/phrases';
import { at, BAR, facing, type Hop, OFF, type SeatNo, SEATS } from '../core/board';
import { Checkers, SLIDE_MS } from './checkers';
import { cubeSpot, drawDice } from './dice';
import { Layout, POINT, RADIUS, RIGHT_X, type Spot, TRAY_X, WIDTH } from './layout';
import type { Scene } from './scene';
import { drawNumbers, drawSurface } from './surface';
import { draw, put } from './svg';

/** What the player may do with their checkers, by index in their own numbering. */
export interface Hints {
  movable: number[];
  chosen: number | null;
  targets: Map<number, Hop[]>;
}

export interface View {
  scene: Scene;
  /** Whose home is at the bottom. */
  near: SeatNo;
  /** Whose numbers the points carry, whose dice lie on the right, and whom the hints are for. */
  reader: SeatNo;
  hints: Hints | null;
}

/** The drawing. It knows no rules: it is handed a scene, and what may be moved. */
export class Board {
  readonly svg = find<HTMLElement>('.board > svg');
  layout = new Layout(0);
  private readonly surface = this.layer('surface');
  private readonly numbers = this.layer('numbers');
  private readonly ghosts = this.layer('ghosts');
  private readonly cube = this.layer('cube');
  private readonly dice = this.layer('dice');
  private readonly checkerLayer = this.layer('checkers');
  private readonly targets = this.layer('targets');
  private readonly checkers = [new Checkers(this.checkerLayer, 0), new Checkers(this.checkerLayer, 1)] as const;
  private view: View | null = null;
  private drawnDice = '';

  constructor(resized: () => void) {
    const face = draw(this.cube, 'g');
    draw(face, 'rect', { class: 'shade', x: -40, y: -37, width: 86, height: 86, rx: 14 });
    draw(face, 'rect', { class: 'rim', x: -43, y: -43, width: 86, height: 86, rx: 14 });
    draw(face, 'text');
    this.fit();
    new ResizeObserver(() => {
      this.fit();
      resized();
    }).observe(find('.board'));
  }

  show(view: View): void {
    const { scene, near, reader, hints } = view;
    const { layout, view: last } = this;
    const slides = last?.near === near;
    this.view = view;
    if (!slides || last.reader !== reader) drawNumbers(this.numbers, layout, near === reader);

    for (const seat of SEATS) {
      const arrived = scene.trace?.seat === seat ? scene.trace.arrived : [];
      this.checkers[seat].show(scene.pos, layout, seat === near, arrived, slides);
    }
    for (const index of hints?.movable ?? []) {
      if (hints?.chosen === null) this.checkers[reader].top(index)?.classList.add('movable');
      else if (hints?.chosen === index) this.checkers[reader].top(index)?.classList.add('chosen');
    }
    this.showGhosts(view);
    this.showTargets(view);
    this.showCube(view, slides);

    const dice = JSON.stringify([scene.dice, scene.thrownBy, reader]);
    const thrown = slides && last.scene.thrownBy < scene.thrownBy;
    if (dice !== this.drawnDice) drawDice(this.dice, layout, scene.dice, scene.thrower === reader, thrown);
    this.drawnDice = dice;
  }

  spotOf({ clientX, clientY }: MouseEvent): Spot {
    const box = this.svg.getBoundingClientRect();
    return [((clientX - box.left) / box.width) * WIDTH, ((clientY - box.top) / box.height) * this.layout.height];
  }

  /** In the reader's numbering. */
  indexAt(spot: Spot): number | null {
    const place = this.layout.placeAt(spot);
    return place === null || place >= BAR || this.view?.near === this.view?.reader ? place : facing(place);
  }

  isOnOwnDice([x, y]: Spot): boolean {
    return x > RIGHT_X && x < TRAY_X - POINT / 2 && Math.abs(y - this.layout.middle) < 70;
  }

  /** Carries the top checker of a pile with the pointer. */
  hold(index: number, spot: Spot): void {
    if (this.view) this.checkers[this.view.reader].hold(index, spot);
    const over = String(this.indexAt(spot));
    for (const target of this.targets.children) target.classList.toggle('over', target.getAttribute('data-to') === over);
  }

  letGo(): void {
    this.checkers[0].letGo();
  }

  private layer(name: string): SVGGElement {
    return draw(this.svg, 'g', { class: name });
  }

  private fit(): void {
    const { width, height } = find('.board').getBoundingClientRect();
    this.layout = new Layout(height / (width || 1));
    this.svg.setAttribute('viewBox', `0 0 ${WIDTH} ${this.layout.height}`);
    drawSurface(this.surface, this.layout);
    this.view = null;
    this.drawnDice = '';
  }

  private showGhosts({ scene: { trace, pos }, near }: View): void {
    this.ghosts.replaceChildren();
    if (!trace) return;
    trace.left.forEach((index, order) => {
      const level = at(pos[trace.seat], index) + order - trace.left.indexOf(index);
      if (this.layout.crowded(index, level + 1)) return;
      const [cx, cy] = this.layout.spot(trace.seat === near, index, level, level + 1);
      draw(this.ghosts, 'circle', { class: 'ghost', cx, cy, r: RADIUS - 5 });
    });
  }

  /** Each shows how far the move is. */
  private showTargets({ scene, hints, near, reader }: View): void {
    this.targets.replaceChildren();
    for (const [to, route] of hints?.targets ?? []) {
      const target = draw(this.targets, 'g', { class: `target${route.length > 1 ? ' combined' : ''}`, 'data-to': to });
      const level = at(scene.pos[reader], to);
      if (to === OFF) {
        put(target, [TRAY_X + POINT / 2, this.layout.y(near !== reader, 223)]);
        draw(target, 'rect', { x: -POINT / 2, y: -223, width: POINT, height: 446, rx: 8 });
      } else {
        put(target, this.layout.spot(near === reader, to, level, level + 1));
        draw(target, 'circle', { r: RADIUS - 4 });
      }
      draw(target, 'text', {}, String(route.reduce((sum, hop) => sum + hop.die, 0)));
    }
  }

  private showCube({ scene: { cube, crawford }, near, reader }: View, slides: boolean): void {
    // A cube that has not been turned shows 64, as a real one does.
    const face = crawford ? say('crawford') : cube.value === 1 ? '64' : String(cube.value ?? '');
    const kinds = [cube.value === null && 'none', face.length > 2 && 'long', cube.offeredTo !== null && 'offered'];
    this.cube.setAttribute('class', ['cube', ...kinds.filter(Boolean)].join(' '));
    this.cube.querySelector('text')?.replaceChildren(face);
    put(this.cube, cubeSpot(this.layout, cube, near, reader), slides ? SLIDE_MS : 0);
  }
}
