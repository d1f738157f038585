import { type Sheet, Table } from '../puzzles/backgammon-table';
import { embedded } from '../site/dom';

new Table(embedded<Sheet>('puzzle-data'));
