// games/reviews/report.py and games/views/review.py describe these.

export type Grade = 'inaccuracy' | 'mistake' | 'blunder';
export const GRADES: Grade[] = ['inaccuracy', 'mistake', 'blunder'];

export interface Note<Better> {
  at: number;
  seat: 0 | 1;
  chance: number;
  loss?: number;
  grade?: Grade;
  better?: Better;
  score?: string;
  luck?: number;
}

export interface Report<Better> {
  engine: string;
  depth: number;
  whole: boolean;
  sides: { grades: Record<Grade, number>; figures: Record<string, number | null> }[];
  notes: Note<Better>[];
}

export type Standing<Better> =
  | { state: 'none' }
  | { state: 'refused' | 'failed'; message: string }
  | { state: 'waiting'; message: string; examined: number; total: number }
  | { state: 'done'; report: Report<Better> };

/** A line of the move list, as the review tells of it. */
export interface Remark<Advice> {
  /** The move, as it is written. */
  title: string;
  grade: Grade | undefined;
  details: string[];
  /** The first seat's, of winning. */
  chance: number;
  /** What the board shows with the move, and what it shows in its place on request. */
  beside?: Advice;
  instead?: Advice;
}

export function signed(number: number, digits: number): string {
  return number.toLocaleString(document.documentElement.lang, {
    signDisplay: 'exceptZero',
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
