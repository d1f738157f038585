/** The element that a template is known to contain. */
export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function findAll<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function create<K extends keyof HTMLElementTagNameMap>(tag: K, className = '', text = '') {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** A copy of what a `<template>` holds. */
export function stamp(templateId: string): HTMLElement {
  const { content } = find<HTMLTemplateElement>(`#${templateId}`);
  return document.importNode(find('*', content), true);
}

/** Leaves equal text alone, since screen readers notice a rewrite. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Not `disabled`, which would take the focus from a button just pressed. */
export function allow(button: HTMLElement, allowed: boolean): void {
  button.setAttribute('aria-disabled', String(!allowed));
}

export const isAllowed = (button: HTMLElement) => button.getAttribute('aria-disabled') !== 'true';

/** What Django's `json_script` embedded. */
export function embedded<T>(id: string): T {
  return JSON.parse(find(`#${id}`).textContent ?? '') as T;
}

/** Shows a row for each item. Rows are reused, so an update loses neither focus nor a click. */
export function syncRows<T>(
  list: HTMLElement,
  templateId: string,
  items: T[],
  keyOf: (item: T) => string,
  fill: (row: HTMLElement, item: T) => void,
): void {
  const keys = new Set(items.map(keyOf));
  const rows = new Map(findAll(':scope > *', list).map(row => [row.dataset.key ?? '', row]));
  for (const [key, row] of rows) if (!keys.has(key)) row.remove();
  items.forEach((item, index) => {
    const row = rows.get(keyOf(item)) ?? stamp(templateId);
    row.dataset.key = keyOf(item);
    fill(row, item);
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}
