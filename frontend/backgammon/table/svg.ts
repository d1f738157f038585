import type { Spot } from './layout';

export const stillness = matchMedia('(prefers-reduced-motion: reduce)');

export function draw<K extends keyof SVGElementTagNameMap>(
  parent: Element,
  tag: K,
  attributes: Record<string, string | number> = {},
  text = '',
): SVGElementTagNameMap[K] {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return parent.appendChild(element);
}

export function animate(element: Element, frames: Keyframe[], duration: number): void {
  if (!stillness.matches) element.animate(frames, { duration, easing: 'cubic-bezier(0.3, 0.1, 0.2, 1)' });
}

/** Puts an element at a spot, sliding it there if that is to take time. */
export function put(element: SVGElement, [x, y]: Spot, slideMs = 0): void {
  const from = element.style.transform;
  element.style.transform = `translate(${x}px, ${y}px)`;
  const to = element.style.transform;
  if (slideMs && from && from !== to) animate(element, [{ transform: from }, { transform: to }], slideMs);
}
