// Reads [name, cases] and writes what that function gives for each case, for pytest to judge.

import { readFileSync } from 'node:fs';
import { isLegal, legalPlays, moved } from '../../frontend/backgammon/core/board';
import { Chain, opening, roll } from '../../frontend/backgammon/core/dice';
import { Fault } from '../../frontend/backgammon/core/fault';
import { after, allows, begin, decider } from '../../frontend/backgammon/core/match';
import { readRecord } from '../../frontend/backgammon/core/reading';
import { canonical, eventHash, headerHash, loginMessage, SigningKey } from '../../frontend/backgammon/core/signing';
import { verifyRecord } from '../../frontend/backgammon/core/verifier';

const functions = {
  canonical,
  headerHash,
  eventHash: args => eventHash(...args),
  tip: secret => new Chain(secret).tip,
  dice: ([h0, ...links]) => ({ roll: roll(h0, links), ...opening(h0, links) }),
  login: ([jwk, ...login]) => SigningKey.fromJwk(jwk).sign(loginMessage(...login)),
  plays: ({ pos, turn, dice }) => legalPlays(pos, turn, dice).map(hops => ({ hops, pos: moved(pos, turn, hops) })),
  isLegal: args => isLegal(...args),
  states: ({ header, events }) => {
    let match = begin(header);
    return events.map(event => {
      match = after(match, event);
      const { phase, pos, cube } = match.game;
      const may = type => allows(match, decider(match), { type });
      return [match.score, phase, pos, cube.value, cube.owner, decider(match), may('double'), may('beaver')];
    });
  },
  verify: async base64 => {
    try {
      const { record: _, ...verdict } = await verifyRecord(readRecord(Buffer.from(base64, 'base64')));
      return verdict;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { fault: error.kind, n: error.n };
    }
  },
};

const [name, cases] = JSON.parse(readFileSync(0, 'utf8'));
console.log(JSON.stringify(await Promise.all(cases.map(each => functions[name](each)))));
