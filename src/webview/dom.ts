/** A string becomes a text node. Nothing on this page is ever parsed as markup. */
export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, ...children);
  return node;
}

export function fill(node: Element, ...children: Child[]): void {
  node.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

const drawnFrom = new WeakMap<Element, string>();

/** Draws a node's content only if `data` differs from the last time, so that focus, scrolling and hovers stay. */
export function redraw(node: Element, data: unknown, content: () => Child[]): void {
  const json = JSON.stringify(data);
  if (drawnFrom.get(node) === json) return;
  drawnFrom.set(node, json);
  fill(node, ...content());
}

export function icon(name: string): HTMLElement {
  return element('span', { class: `codicon codicon-${name}`, 'aria-hidden': 'true' });
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element('button', { type: 'button', class: className }, ...children);
  node.addEventListener('click', (event) => {
    event.stopPropagation();
    onClick();
  });
  node.addEventListener('dblclick', (event) => event.stopPropagation());
  return node;
}

export function iconButton(name: string, label: string, onClick: () => void): HTMLButtonElement {
  const node = button('icon-button', onClick, icon(name));
  node.title = label;
  node.setAttribute('aria-label', label);
  return node;
}

/** Keeps a key that the page has acted on from the browser and from the editor's keybindings. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
