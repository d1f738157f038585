import { takeTypedMoves } from '../chess/move-box';
import { Attempt, type Sheet } from '../puzzles/chess-attempt';
import { Table } from '../puzzles/chess-table';
import { embedded } from '../site/dom';

const attempt = new Attempt(embedded<Sheet>('puzzle-data'));
takeTypedMoves(attempt);
new Table(attempt);
