import type { Player } from './core/session';
import { SigningKey } from './core/signing';
import { Vault } from './core/vault';

/** Whoever a form for fetching the signing key names, if anyone. */
export function playerOf(form: HTMLFormElement): Player | null {
  const { player: name } = form.dataset;
  return name === undefined ? null : { name, vault: new Vault(() => localStorage), fetchKey: () => fetchKey(form) };
}

async function fetchKey(form: HTMLFormElement): Promise<SigningKey | null> {
  const response = await fetch(form.action, { method: 'POST', body: new FormData(form) });
  if (response.status === 403) return null;
  return SigningKey.fromJwk((await response.json()).jwk);
}
