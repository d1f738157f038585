import { find } from '../site/dom';
import { noteInTitle } from '../site/title';

/** The banner of templates/parts/way_back.html. */
export const wayBack = (root: ParentNode = document) => find<HTMLAnchorElement>('#return', root);

/** Says, on the banner and in the tab's title, whether the game that it leads to is waiting. */
export function showTurn(isOwn: boolean): void {
  const link = wayBack();
  const due = isOwn && !link.hidden;
  find('span', link).hidden = !due;
  link.classList.toggle('due', due);
  noteInTitle('elsewhere', due ? link.dataset.due : undefined);
}
