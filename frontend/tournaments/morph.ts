// Makes a part of the page like a newer copy of it, keeping every element that is still there.
// So an update loses no focus, scroll position, half-typed text or click.

const keyOf = (node: Node) => (node instanceof HTMLElement ? node.id || node.dataset.key : undefined);

export function morph(shown: HTMLElement, fresh: HTMLElement): void {
  const focused = document.activeElement;
  update(shown, fresh);
  // Moving a row up the standings takes it out of the document for an instant.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

function update(shown: Node, fresh: Node): void {
  if (shown.isEqualNode(fresh)) return;
  if (!(shown instanceof Element && fresh instanceof Element)) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // What is folded open is the reader's choice.
    if (name === 'open' || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  updateChildren(shown, fresh);
}

function updateChildren(shown: Element, fresh: Element): void {
  const spare = new Map<string, ChildNode[]>();
  const kindOf = (node: Node) => `${node.nodeName} ${keyOf(node) ?? ''}`;
  for (const node of shown.childNodes) {
    if (!spare.get(kindOf(node))?.push(node)) spare.set(kindOf(node), [node]);
  }
  const wanted = [...fresh.childNodes].map(node => {
    const kept = spare.get(kindOf(node))?.shift();
    if (kept) update(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = shown.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else shown.insertBefore(node, next);
  }
}
