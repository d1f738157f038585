// Words from the moderators. Unlike a toast, each stays until it is dismissed.

import { create, find } from './dom';

export interface Notice {
  kind: string;
  id: number;
  message: string;
}

const ANNOUNCEMENT = 'announcement';

/** For one that arrives on a socket. The page may have come with it already. */
export function showNotice({ kind, id, message }: Notice): void {
  const notices = find('#notices');
  const shown = [...notices.querySelectorAll<HTMLElement>('.notice')].filter(each => each.dataset.kind === kind);
  if (shown.some(each => each.dataset.id === String(id))) return;
  if (kind === ANNOUNCEMENT) for (const earlier of shown) earlier.remove();
  const notice = create('div', 'notice');
  Object.assign(notice.dataset, { kind, id });
  notice.append(create('p', '', message), create('button', 'button small', notices.dataset.dismiss));
  find('.arrivals', notices).append(notice);
}

export function letNoticesBeDismissed(): void {
  const notices = find('#notices');
  notices.addEventListener('click', ({ target }) => {
    const notice = (target as Element).closest('button')?.parentElement;
    if (!notice) return;
    notice.remove();
    const { kind, id } = notice.dataset;
    const { url = '', csrf } = notices.dataset;
    if (kind === ANNOUNCEMENT) {
      document.cookie = `dismissed=${id}; path=/; max-age=31536000; samesite=lax`;
    } else if (csrf) {
      const options = { method: 'POST', headers: { 'X-CSRFToken': csrf }, keepalive: true };
      // If this fails, the next page shows the notice again.
      fetch(url.replace('/0/', `/${id}/`), options).catch(() => {});
    }
  });
}
