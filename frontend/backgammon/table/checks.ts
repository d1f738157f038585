import { find, setText } from '../../site/dom';
import { say } from '../../site/phrases';
import { describeFault } from '../wording';
import type { Story } from './story';

/** The mark that says this browser has checked the match, and the details behind it. */
export function showChecks({ ledger, fault }: Story): void {
  const verdict = say(fault ? 'check_failed' : 'checked');
  const mark = find('#checks');
  mark.title = verdict;
  mark.classList.toggle('failed', !!fault);
  setText(find('#checked-title'), verdict);
  setText(find('#checked .refusal'), fault ? describeFault(fault) : '');
  const { rolls, links } = ledger.checked;
  const counts = { rolls, links, events: ledger.events.length, head: ledger.head };
  for (const [name, count] of Object.entries(counts)) setText(find(`[data-count=${name}]`), String(count));
}
