import type { Board } from './board';
import type { Hand } from './hand';

/** A press that strays less than this is a tap. */
const SLOP_PX = 8;

/** Taps and drags, by mouse, pen or finger. */
export function followPointer(board: Board, hand: Hand): void {
  const { svg } = board;
  let press: { id: number; index: number; x: number; y: number; drags: boolean } | null = null;
  const isOurs = (event: PointerEvent) => press?.id === event.pointerId;

  svg.addEventListener('pointerdown', event => {
    if (event.button || !event.isPrimary || !hand.open) return;
    const spot = board.spotOf(event);
    const index = board.indexAt(spot);
    if (board.isOnOwnDice(spot)) {
      // As at a real board, picking the dice up ends the move.
      if (!hand.open.hops.length || !hand.send()) hand.swap();
    } else if (index !== null) {
      press = { id: event.pointerId, index, x: event.clientX, y: event.clientY, drags: false };
      svg.setPointerCapture(event.pointerId);
    }
  });

  svg.addEventListener('pointermove', event => {
    const spot = board.spotOf(event);
    if (!press || !isOurs(event)) {
      const hints = hand.hints;
      const index = board.indexAt(spot) ?? -1;
      svg.classList.toggle('grabs', !!hints && (hints.movable.includes(index) || hints.targets.has(index) || board.isOnOwnDice(spot)));
      return;
    }
    if (!press.drags && Math.hypot(event.clientX - press.x, event.clientY - press.y) > SLOP_PX && hand.movable.includes(press.index)) {
      press.drags = true;
      hand.choose(press.index);
    }
    if (press.drags && hand.chosen === press.index) board.hold(press.index, spot);
  });

  svg.addEventListener('pointerup', event => {
    if (!press || !isOurs(event)) return;
    const { index, drags } = press;
    const end = board.indexAt(board.spotOf(event));
    press = null;
    board.letGo();
    if (!drags) hand.touch(index);
    // Put back where it was, it stays chosen, as after a tap that slipped.
    else if (end === index) hand.choose(index);
    else hand.drop(end);
  });

  svg.addEventListener('pointercancel', event => {
    if (!isOurs(event)) return;
    press = null;
    board.letGo();
    hand.letGo();
  });
}
