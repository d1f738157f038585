import { Desk } from '../backgammon/lobby/desk';
import { answerLinks, dropClosedLinks } from '../backgammon/lobby/invitation';
import { listMatches } from '../backgammon/lobby/matches';
import { offerQuickPairing } from '../backgammon/lobby/quick-pairing';
import { listSeeks } from '../backgammon/lobby/seek-list';
import { Seeks } from '../backgammon/lobby/seeks';
import { offerTermsDialog } from '../backgammon/lobby/terms-dialog';
import { prepareSession } from '../backgammon/page';
import { gameUrl } from '../lobby/games';
import { wayBack } from '../lobby/way-back';
import { find, setText } from '../site/dom';
import { say } from '../site/phrases';
import { toast } from '../site/toasts';

const inGame = !wayBack().hidden;
const session = prepareSession({ onlooker: inGame });
const desk = new Desk(session);
const seeks = new Seeks(session);
offerQuickPairing(seeks, desk);
offerTermsDialog(session, desk);
listSeeks(seeks, desk);
listMatches(session, inGame);
answerLinks(desk);
dropClosedLinks(seeks);

// From a profile. The protocol cannot challenge by name, so a link it is.
if (new URLSearchParams(location.search).has('friend')) {
  history.replaceState(null, '', location.pathname);
  find('[data-purpose=link]').click();
}

session.on('identity', ({ rating }) => {
  if (rating !== null) setText(find('#rating'), say('own_rating', { rating: Math.round(rating) }));
});
session.on('rematch-sent', ({ label }) => toast(say('rematch_open', { terms: label })));
session.on('lobby', ({ online, playing }) => {
  setText(find('#online'), String(online));
  setText(find('#playing'), String(playing));
});

// The match is acknowledged by now, so a slow page does not let the handshake lapse.
let leftFor: string | undefined;
session.on('seated', ({ seat }) => {
  const { matchId } = seat.ledger.header;
  // The Back button has revived this page, and must not bounce forward again.
  if (leftFor === matchId) return location.reload();
  leftFor = matchId;
  history.replaceState(null, '', location.pathname);
  location.assign(gameUrl(matchId));
});

session.open();
