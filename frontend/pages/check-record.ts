import { reportRefusal, reportVerdict } from '../backgammon/check/report';
import { Fault } from '../backgammon/core/fault';
import { MAX_RECORD_BYTES, readRecord } from '../backgammon/core/reading';
import { verifyRecord } from '../backgammon/core/verifier';
import { describeFault } from '../backgammon/wording';
import { gameUrl } from '../lobby/games';
import { find } from '../site/dom';
import { say } from '../site/phrases';

/** The longest that checking may keep the page from drawing. */
const STRETCH_MS = 40;

const zone = find('.drop');
const chooser = find<HTMLInputElement>('input', zone);
const progress = find<HTMLProgressElement>('progress');
const output = find('#report');
let latest = new AbortController();

async function check(file: Blob, name: string): Promise<void> {
  latest.abort();
  const { signal } = (latest = new AbortController());
  output.replaceChildren();
  Object.assign(progress, { hidden: false, value: 0 });
  const report = await judge(file, signal);
  if (signal.aborted) return;
  progress.hidden = true;
  find('.file', report).textContent = name;
  output.replaceChildren(report);
}

async function judge(file: Blob, signal: AbortSignal): Promise<HTMLElement> {
  let restedAt = performance.now();
  const pace = async (share: number) => {
    // A hidden tab has nothing to draw, and its timers are slowed to a crawl.
    if (document.hidden || performance.now() - restedAt < STRETCH_MS) return;
    progress.value = share;
    await new Promise(resolve => setTimeout(resolve));
    signal.throwIfAborted();
    restedAt = performance.now();
  };
  try {
    if (file.size > MAX_RECORD_BYTES) throw new Fault('too_large');
    const record = readRecord(new Uint8Array(await file.arrayBuffer()));
    return reportVerdict(await verifyRecord(record, pace), output.dataset.serverKey ?? '');
  } catch (error) {
    if (error instanceof Fault) return reportRefusal(say('unsound'), describeFault(error));
    // Such as a folder, or a file that has gone.
    if (error instanceof DOMException) return reportRefusal(say('unchecked'), say('unreadable'));
    throw error;
  }
}

async function checkOwnMatch(id: string): Promise<void> {
  const response = await fetch(`${gameUrl(id)}.json`, { redirect: 'error' }).catch(() => null);
  if (response?.ok) return check(await response.blob(), `${id}.json`);
  output.replaceChildren(reportRefusal(say('unchecked'), say('no_record')));
}

chooser.addEventListener('change', () => {
  const file = chooser.files?.[0];
  if (file) void check(file, file.name);
  // Or the same file, once edited, could not be chosen again.
  chooser.value = '';
});
// Anywhere on the page: a near miss would make the browser open the file instead.
addEventListener('dragover', event => {
  event.preventDefault();
  zone.classList.add('over');
});
addEventListener('dragleave', () => zone.classList.remove('over'));
addEventListener('drop', event => {
  event.preventDefault();
  zone.classList.remove('over');
  const file = event.dataTransfer?.files[0];
  if (file) void check(file, file.name);
});

const matchId = new URLSearchParams(location.search).get('match');
if (matchId) void checkOwnMatch(matchId);
