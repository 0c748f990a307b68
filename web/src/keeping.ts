// Keeps the work: in the address, as a link, and in the tab's storage, for the moments when the address is behind.

import { button } from "./dom";
import { FIRST_EXAMPLE } from "./examples";
import { parse, write } from "./library";
import { fromFragment, toFragment } from "./link";
import { keep, recall, storeOf } from "./storage";
import { Store } from "./store";
import { messageOf, sizeOf } from "./types";

/** The address follows an edit after this pause, and after a longer one on a large board. Safari allows 100 changes in 30 s. */
const [PAUSE_MILLISECONDS, PAUSE_PER_MILLION_CELLS] = [400, 100];
/** Mail and chat programs may cut a longer link. */
const LONG_LINK = 8000;

/** The store that the page starts with: the link's puzzle, unless this tab has gone on from it. */
export async function restore(): Promise<Store> {
  const [kept, fragment] = [recall(), location.hash];
  const fallback = (): Store => (kept ? storeOf(kept) : new Store({ text: FIRST_EXAMPLE }, FIRST_EXAMPLE));
  if (fragment.length <= 1 || fragment === kept?.fragment) return fallback();
  try {
    return new Store(await fromFragment(fragment));
  } catch (error) {
    const store = fallback();
    store.say(`This link cannot be opened: ${messageOf(error)}.`);
    return store;
  }
}

const addressWith = (fragment: string): string => location.href.replace(/#.*/, "") + fragment;

/** Returns whether the browser allowed it. */
function setFragment(fragment: string): boolean {
  try {
    if (location.href !== addressWith(fragment)) history.replaceState(null, "", addressWith(fragment));
    return true;
  } catch {
    return false;
  }
}

export class Keeper {
  private timer?: number;
  /** The board that the address holds, or that needs no keeping. */
  private linked: object | undefined;
  /** The last fragment that this page has opened or written. */
  private fragment: string;

  constructor(private readonly store: Store) {
    const { work, board, past, future, message } = store.state;
    const isUntouched = !!work.source.example && past.length + future.length === 0;
    const isRecalled = !isUntouched && (location.hash.length <= 1 || location.hash === recall()?.fragment);
    this.linked = isRecalled ? undefined : board;
    this.fragment = message ? "" : location.hash;
    if (isRecalled) this.linkSoon();
    store.listen((state, before) => state.board !== before.board && this.linkSoon());
    button("share").onclick = () => void this.share();
    addEventListener("hashchange", () => void (location.hash.length > 1 ? this.open(location.hash) : this.writeLink()));
    // A phone may end a hidden tab without a further word.
    document.addEventListener("visibilitychange", () => document.hidden && keep(store.state, this.fragment));
    addEventListener("pagehide", () => this.leave());
    addEventListener("beforeunload", (event) => !this.leave() && this.linked !== store.state.board && event.preventDefault());
  }

  async open(fragment: string): Promise<void> {
    clearTimeout(this.timer);
    try {
      this.store.load(parse(await fromFragment(fragment)));
      this.fragment = location.hash;
    } catch (error) {
      this.store.say(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }

  /** Returns whether the storage took the work. A number that is being typed is part of it. */
  private leave(): boolean {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    return keep(this.store.state, this.fragment);
  }

  private linkSoon(): void {
    const [rows, cols] = sizeOf(this.store.puzzle);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.writeLink(), PAUSE_MILLISECONDS + (rows * cols * PAUSE_PER_MILLION_CELLS) / 1e6);
  }

  /** Returns the fragment that holds the work, unless that is too large for one. */
  private async writeLink(): Promise<string | undefined> {
    const { work, board } = this.store.state;
    const pack = async (): Promise<string | undefined> => toFragment(write(work.puzzle, board));
    const fragment = await pack().catch(() => undefined);
    if (board !== this.store.state.board) return this.writeLink();
    if (setFragment(fragment ?? "")) {
      this.linked = fragment ? board : undefined;
      this.fragment = fragment ?? "";
    } else this.linkSoon();
    return fragment;
  }

  private async share(): Promise<void> {
    const fragment = await this.writeLink();
    if (!fragment) return this.store.say("This puzzle is too large for a link that a browser opens. Save it as a file.");
    const link = addressWith(fragment);
    const warning = link.length > LONG_LINK ? `Warning: the link has ${link.length.toLocaleString("en")} characters, and may be cut on its way; a file is safer. ` : "";
    try {
      await navigator.clipboard.writeText(link);
      this.store.say(`${warning}The link is copied. It holds the whole puzzle.`);
    } catch {
      this.store.say(`${warning}The address of this page now holds the whole puzzle; copy it from the address bar.`);
    }
  }
}
