export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page lacks #${id}`);
  return found;
}

export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);
export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => element(id, HTMLSelectElement);
export const part = (id: string): HTMLElement => element(id, HTMLElement);

/** Leaves an unchanged text alone, so that a screen reader does not say it again and a selection stays. */
export function setText(id: string, text: string): void {
  if (part(id).textContent !== text) part(id).textContent = text;
}

/** Whether the event's target is one of these, and so has its own use for it. */
export const isOn = (event: Event, selector: string): boolean => event.target instanceof Element && event.target.matches(selector);
