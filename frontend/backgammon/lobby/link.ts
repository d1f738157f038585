/** The seek that a private link, `/#c=<id>`, names. */
export const linkedSeekId = () => new URLSearchParams(location.hash.slice(1)).get('c');

/** For the home page, to which the protocol's links lead. True if the page is being left. */
export function passLinkOn(): boolean {
  const linked = linkedSeekId() !== null;
  if (linked) location.replace(`/backgammon/${location.hash}`);
  return linked;
}
