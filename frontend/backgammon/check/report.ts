import { create, find, stamp } from '../../site/dom';
import { say } from '../../site/phrases';
import type { Verdict } from '../core/verifier';

const MOST_LISTED = 20;

export function reportRefusal(heading: string, reason: string): HTMLElement {
  const report = stamp('refusal');
  find('h2', report).textContent = heading;
  find('p', report).textContent = reason;
  return report;
}

export function reportVerdict({ record, checked, signedThrough, complete, unsigned }: Verdict, siteKey: string): HTMLElement {
  const { header, result, events } = record;
  const report = stamp('verdict');
  const isOurs = header.server.pub === siteKey;
  report.classList.toggle('doubtful', !isOurs);
  if (!isOurs) find('h2', report).textContent = say('foreign');

  const score = result.winner ? result.score.toReversed() : result.score;
  const outcome = say('outcome', { winner: result.winner + 1, score: score.join('–'), length: header.matchLength });
  const listed = unsigned.slice(0, MOST_LISTED).join(', ') + (unsigned.length > MOST_LISTED ? ', …' : '');
  const findings = [
    result.reason === 'score' ? outcome : `${outcome} ${say(`reason_${result.reason}`)}`,
    say(isOurs ? 'own_key' : 'other_key'),
    say(complete ? 'complete' : 'partial'),
    ...(unsigned.length ? [say('unsigned', { events: listed })] : []),
  ];
  find('ul', report).append(...findings.map(text => create('li', '', text)));

  const facts: Record<string, string | number> = { ...checked, match: header.matchId, server: header.server.pub };
  header.players.forEach(({ pub }, seat) => {
    facts[`key${seat}`] = pub ?? say('no_key');
    facts[`signed${seat}`] = say('signed_through', { n: signedThrough[seat] ?? 0, count: events.length });
  });
  for (const [name, value] of Object.entries(facts)) find(`[data-fact=${name}]`, report).textContent = String(value);
  return report;
}
