import { type Dice, diceLeft, type Hop, moved, nextHops, type Pos, type SeatNo } from '../core/board';

/** A play being put together, which can be taken apart until it is sent. */
export class Draft {
  /** One for each gesture, so that Undo takes a combined move back whole. */
  private readonly steps: (readonly Hop[])[] = [];
  /** The first is the one that a checker uses if either would do. */
  order: Dice;

  constructor(
    readonly start: Pos,
    readonly seat: SeatNo,
    readonly dice: Dice,
  ) {
    this.order = [Math.max(...dice), Math.min(...dice)];
  }

  get hops(): Hop[] {
    return this.steps.flat();
  }

  get pos(): Pos {
    return moved(this.start, this.seat, this.hops);
  }

  get left(): number[] {
    return diceLeft(this.order, this.hops);
  }

  get complete(): boolean {
    return !this.next().length;
  }

  /** The hops that could follow those made and `more`, the first die's first. */
  next(more: readonly Hop[] = []): Hop[] {
    const hops = nextHops(this.start, this.seat, this.dice, [...this.hops, ...more]);
    return hops.sort((a, b) => this.order.indexOf(a.die) - this.order.indexOf(b.die));
  }

  /** Every way that one checker can go, by one die or several, the shortest first. */
  routes(from: number, more: readonly Hop[] = []): Hop[][] {
    const onward = (route: Hop[]): Hop[][] =>
      this.next([...more, ...route])
        .filter(hop => hop.from === (route.at(-1)?.to ?? from))
        .flatMap(hop => [[...route, hop], ...onward([...route, hop])]);
    return onward([]).sort((a, b) => a.length - b.length);
  }

  /** A route to each place that a checker can reach. */
  targets(from: number): Map<number, Hop[]> {
    return new Map(this.routes(from).reverse().map(route => [route.at(-1)?.to ?? from, route]));
  }

  add(hops: readonly Hop[]): void {
    this.steps.push(hops);
  }

  undo(): void {
    this.steps.pop();
  }

  swap(): void {
    this.order = [this.order[1], this.order[0]];
  }
}
