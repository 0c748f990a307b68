// Pasted text, files and their cases.

import { button, element, input, isOn, select } from "./dom";
import { parse } from "./library";
import { fragmentIn } from "./link";
import { type Program, Runner } from "./runner";
import type { Store } from "./store";
import { count, messageOf, type Pick, type Survey, type Texts } from "./types";
import { focusBoard, onNumber } from "./typing";

const MOST_BYTES = 128 << 20;
/** Longer text is not left in the box, which it would slow down. */
const MOST_IN_BOX = 100_000;

/** Unlike File.text, this heeds a byte-order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsText(file);
  });
}

function faultsOf({ count: cases, bad, errors }: Survey): string[] {
  if (cases === 0) return ["There is no puzzle in this text."];
  const heading = `${bad} of ${count(cases, "case")} cannot be read${bad > errors.length ? `; these are the first ${errors.length}` : ""}:`;
  return bad > 0 && cases > 1 ? [heading, ...errors] : errors;
}

export class Opener {
  private readonly box = element("paste", HTMLTextAreaElement);
  private readonly runner: Runner;
  /** Whether the text in the box is the user's own work, and not just what a paste has left. */
  private isTyped = false;

  constructor(
    private readonly store: Store,
    program: Program,
    private readonly openLink: (fragment: string) => Promise<void>,
  ) {
    this.runner = new Runner(program);
    this.box.oninput = () => (this.isTyped = this.box.value.trim() !== "");
    // The second click of a double one finds the box emptied by the first.
    button("load").onclick = ({ detail }) => detail < 2 && this.readText(this.box.value);
    button("open").onclick = () => input("file").click();
    input("file").onchange = () => void this.readFiles([...(input("file").files ?? [])]).then(() => (input("file").value = ""));
    select("cases").onchange = () => this.pick(Number(select("cases").value));
    onNumber(store, "case", "the case", (number) => this.pick(number - 1));
    addEventListener("paste", (event) => {
      if (this.isForField(event)) return;
      event.preventDefault();
      if (event.target === this.box) this.isTyped = false;
      this.receive(event.clipboardData);
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.receive(event.dataTransfer);
      });
    }
    // What arrives late must not replace work that the user has done since.
    store.listen((state, before) => state.board !== before.board && this.runner.forget());
  }

  /** A paste is a whole puzzle, unless it is a number for a field, or goes into what the user has typed. */
  private isForField(event: ClipboardEvent): boolean {
    if (isOn(event, "[type=number]")) return /^\s*\d+\s*$/.test(event.clipboardData?.getData("text/plain") ?? "");
    const { selectionStart, selectionEnd, value } = this.box;
    return event.target === this.box && this.isTyped && selectionEnd - selectionStart < value.length;
  }

  private receive(data: DataTransfer | null): void {
    if (!data) return;
    if (document.activeElement instanceof HTMLInputElement) focusBoard(this.store);
    // A spreadsheet offers a picture beside its text, and a file manager a name beside its file.
    const [files, text] = [[...data.files], data.getData("text/plain")];
    if (files.some(({ type }) => !text || !type.startsWith("image/"))) return void this.readFiles(files);
    if (!this.isTyped) this.box.value = text.length > MOST_IN_BOX ? "" : text;
    this.readText(text);
  }

  private readText(text: string): void {
    const fragment = fragmentIn(text);
    if (!fragment) return this.read({ names: [""], texts: [text] });
    this.clearBoxOf(text);
    void this.openLink(fragment);
  }

  /** Takes text that has been read out of the box. Other typing stays. */
  private clearBoxOf(text: string): void {
    if (this.isTyped && this.box.value !== text) return;
    this.box.value = "";
    this.isTyped = false;
  }

  private async readFiles(files: File[]): Promise<void> {
    try {
      if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new Error(`this is more than ${MOST_BYTES >> 20} MB; use the command for it`);
      if (files.length > 0) this.read({ names: files.map(({ name }) => name), texts: await Promise.all(files.map(textOf)) });
    } catch (error) {
      this.store.say(`Not opened: ${messageOf(error)}.`);
    }
  }

  private read(files: Texts): void {
    this.store.say(files.texts.some((text) => text.length > MOST_IN_BOX) ? "Reading…" : undefined);
    this.runner.run({ kind: "read", files }, (reply) => {
      if (reply.kind === "failed") this.store.say(`Not opened: ${reply.message}.`);
      if (reply.kind !== "read") return;
      const { survey, pick } = reply;
      const notes = pick ? this.take(files, survey.count, survey.first ?? 0, pick) : [];
      this.store.say([...(pick ? [] : ["Nothing was loaded; the board is as it was."]), ...faultsOf(survey), ...notes].join("\n"));
      // Text with a fault stays, to be mended.
      if (pick && survey.bad === 0) this.clearBoxOf(files.texts[0] ?? "");
    });
  }

  private pick(index: number): void {
    const listing = this.store.state.work.source.listed?.listing;
    if (!listing) return;
    this.runner.run({ kind: "pick", files: listing.files, index }, (reply) => {
      if (reply.kind === "failed") this.store.say(`Not opened: ${reply.message}.`);
      if (reply.kind === "pick") this.store.say(this.take(listing.files, listing.count, index, reply.pick).join("\n"));
    });
  }

  /** Loads a case, and returns what there is to say about it. */
  private take(files: Texts, cases: number, index: number, { from, names, json, unmodelled = [], error = "" }: Pick): string[] {
    if (!json) return [error];
    this.store.load(parse({ text: json }), { listed: cases > 1 ? { listing: { files, count: cases, from, names }, index } : undefined });
    return unmodelled.map((note) => `Note: ${note}.`);
  }
}
