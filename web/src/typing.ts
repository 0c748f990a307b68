// Decides whether a key or a paste is for the control that has the focus, or for the board.
// A control keeps the focus long after the user is done with it, so the focus alone does not tell.

import { input, isOn, part } from "./dom";
import type { Store } from "./store";

/** Whether the focus was last moved by a pointer, and not by Tab. */
let isPointed = false;
addEventListener("pointerdown", () => (isPointed = true), true);
addEventListener("keydown", ({ key }) => (isPointed &&= key !== "Tab"), true);

/** Whether the key is pressed in text that the page has not yet taken. */
export function isTyping({ target }: Event): boolean {
  if (target instanceof HTMLTextAreaElement) return target.value !== "";
  return target instanceof HTMLInputElement && target.type === "number" && target.value !== target.defaultValue;
}

export const isInField = (event: Event): boolean => isOn(event, "textarea, [type=number]");

/** Someone who has come to a list or a slider by Tab has no other way to work it. */
export const needsArrows = (event: Event): boolean => isInField(event) || (!isPointed && isOn(event, "select, [type=radio], [type=range]"));

/** Ends any typing, so that a number counts. Returns whether the page had nothing to say about it. */
export function focusBoard(store: Store): boolean {
  const { work, message } = store.state;
  part("board").focus({ preventScroll: true });
  return !store.state.message || (store.state.message === message && store.state.work === work);
}

/** Shows the page's number, which is the field's default. One that the user is typing is left alone until that changes. */
export function showNumber(id: string, number?: number): void {
  const [field, text] = [input(id), String(number ?? "")];
  if (field.defaultValue !== text) field.value = field.defaultValue = text;
}

/** Hands on each number that is entered and in range. The field then shows the page's number, be it the new or the old. */
export function onNumber(store: Store, id: string, name: string, take: (number: number) => void): void {
  const field = input(id);
  field.onchange = () => {
    const [number, least, most] = [field.valueAsNumber, Number(field.min), Number(field.max)];
    if (Number.isInteger(number) && least <= number && number <= most) take(number);
    else store.say(`Not changed: ${name} is a whole number from ${least} to ${most.toLocaleString("en")}.`);
    field.value = field.defaultValue;
  };
}
