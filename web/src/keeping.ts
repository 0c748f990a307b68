// Keeps the work: in the address, as a link, and in the tab's storage, for the moments when the address is behind.

import { button } from "./dom";
import { FIRST_EXAMPLE } from "./examples";
import { parse } from "./library";
import { fromFragment, toFragment } from "./link";
import { Store } from "./store";
import { messageOf, sizeOf } from "./types";

const KEY = "snakepath";
/** The address follows an edit after this pause, and after a longer one on a large board. */
const [PAUSE_MILLISECONDS, PAUSE_PER_MILLION_CELLS] = [200, 100];
/** Mail and chat programs may cut a longer link. */
const LONG_LINK = 8000;

/** The puzzle that the tab was left with, and the fragment that its address then had. */
interface Kept {
  json: string;
  fragment: string;
}

function recall(): Kept | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Kept | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The store that the page starts with: the link's puzzle, unless this tab has gone on from it. */
export async function restore(): Promise<Store> {
  const [kept, fragment] = [recall(), location.hash];
  const fallback = (): Store => (kept ? new Store(kept.json) : new Store(FIRST_EXAMPLE, FIRST_EXAMPLE));
  if (fragment.length <= 1 || fragment === kept?.fragment) return fallback();
  try {
    return new Store(await fromFragment(fragment));
  } catch (error) {
    const store = fallback();
    store.say(`This link cannot be opened: ${messageOf(error)}.`);
    return store;
  }
}

export class Keeper {
  private timer?: number;
  /** The board that the address holds, or that needs no keeping. */
  private linked: object | undefined;
  /** The last fragment that this page has opened or written. */
  private fragment: string;

  constructor(private readonly store: Store) {
    const isRecalled = !store.state.work.example && (location.hash.length <= 1 || location.hash === recall()?.fragment);
    [this.linked, this.fragment] = [isRecalled ? undefined : store.state.board, store.state.message ? "" : location.hash];
    if (isRecalled) this.linkSoon();
    store.listen((state, before) => state.board !== before.board && this.linkSoon());
    button("share").onclick = () => void this.share();
    addEventListener("hashchange", () => void (location.hash.length > 1 ? this.open(location.hash) : this.writeLink()));
    addEventListener("pagehide", () => this.keep());
    addEventListener("beforeunload", (event) => !this.keep() && this.linked !== store.state.board && event.preventDefault());
  }

  async open(fragment: string): Promise<void> {
    clearTimeout(this.timer);
    try {
      this.store.load({ puzzle: parse(await fromFragment(fragment)) });
    } catch (error) {
      this.store.say(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }

  /** Returns whether the storage took it. */
  private keep(): boolean {
    const { board, work, past } = this.store.state;
    try {
      sessionStorage.removeItem(KEY);
      if (!work.example || past.length > 0) sessionStorage.setItem(KEY, JSON.stringify({ json: board.write("json"), fragment: this.fragment }));
      return true;
    } catch {
      return false;
    }
  }

  private linkSoon(): void {
    const [rows, cols] = sizeOf(this.store.puzzle);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.writeLink(), PAUSE_MILLISECONDS + (rows * cols * PAUSE_PER_MILLION_CELLS) / 1e6);
  }

  /** Returns whether the address now holds the puzzle. */
  private async writeLink(): Promise<boolean> {
    const { board } = this.store.state;
    const fragment = await Promise.resolve().then(() => toFragment(board.write("json"))).catch(() => undefined);
    if (board !== this.store.state.board) return this.writeLink();
    history.replaceState(null, "", location.pathname + location.search + (fragment ?? ""));
    [this.linked, this.fragment] = [fragment ? board : undefined, fragment ?? ""];
    return !!fragment;
  }

  private async share(): Promise<void> {
    if (!(await this.writeLink())) return this.store.say("This puzzle is too large for a link that a browser opens. Save it as a file.");
    const { length } = location.href;
    const warning = length > LONG_LINK ? `Warning: the link has ${length.toLocaleString("en")} characters, and may be cut on its way; a file is safer. ` : "";
    try {
      await navigator.clipboard.writeText(location.href);
      this.store.say(`${warning}The link is copied. It holds the whole puzzle.`);
    } catch {
      this.store.say(`${warning}The address of this page now holds the whole puzzle; copy it from the address bar.`);
    }
  }
}
