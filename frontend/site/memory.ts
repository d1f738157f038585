// A browser may forbid storage. Then nothing outlasts the page, and all else works.

type Store = 'localStorage' | 'sessionStorage';

export function remember(store: Store, key: string, value: unknown): void {
  try {
    window[store].setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall<T>(store: Store, key: string): T | null {
  try {
    return JSON.parse(window[store].getItem(key) ?? 'null');
  } catch {
    return null;
  }
}
