// Examples, pasted text, files and links, in and out.

import { button, count, element, input, part, say, select } from "./dom";
import { EXAMPLES } from "./examples";
import { fromFragment, toFragment } from "./link";
import { type Model, parse } from "./model";
import { Runner } from "./runner";
import { type Listing, messageOf, type Result } from "./types";

const MOST_FILE_BYTES = 128 << 20;
const ENDINGS: Record<string, string | undefined> = { json: "json", svg: "svg", drawing: "txt" };

function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export class Files {
  private readonly runner: Runner;
  private linkTimer?: number;

  constructor(
    module: WebAssembly.Module,
    private readonly model: Model,
    private readonly result: () => Result | undefined,
  ) {
    this.runner = new Runner(module);
    const [examples, paste] = [select("examples"), element("paste", HTMLTextAreaElement)];
    examples.append(new Option("Your own board", "", false, false), ...EXAMPLES.map(([name, text]) => new Option(name, text)));
    examples.onchange = () => {
      const text = examples.value;
      if (text) this.take(text);
      examples.value = text;
    };
    button("load").onclick = () => this.read(paste.value);
    button("open").onclick = () => input("file").click();
    input("file").onchange = () => this.open(input("file").files?.[0]);
    button("save").onclick = () => this.save(select("format").value);
    button("share").onclick = () => void this.share();
    addEventListener("hashchange", () => void this.openLink());
    addEventListener("paste", (event) => {
      if (event.target === paste) setTimeout(() => this.read(paste.value));
      else if (!(event.target instanceof Element && event.target.matches("[type=number]"))) this.receive(event.clipboardData);
    });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => {
        event.preventDefault();
        document.body.classList.toggle("dropping", type === "dragover");
        if (type === "drop") this.receive(event.dataTransfer);
      });
    }
  }

  async openLink(): Promise<void> {
    clearTimeout(this.linkTimer);
    try {
      if (location.hash.length > 1) this.take(await fromFragment(location.hash));
    } catch (error) {
      say(`This link cannot be opened: ${messageOf(error)}.`);
    }
  }

  /** Keeps the address a link to the board in hand. */
  edited(): void {
    select("examples").value = "";
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => void this.writeLink(), 200);
  }

  private async writeLink(): Promise<void> {
    const { puzzle } = this.model;
    const fragment = await toFragment(JSON.stringify(puzzle));
    if (puzzle === this.model.puzzle) history.replaceState(null, "", fragment);
  }

  private async share(): Promise<void> {
    await this.writeLink();
    try {
      await navigator.clipboard.writeText(location.href);
      say("The link is copied. It holds the whole puzzle.");
    } catch {
      say("The address of this page now holds the whole puzzle; copy it from the address bar.");
    }
  }

  private take(text: string): void {
    this.model.edit(parse(text));
  }

  private receive(data: DataTransfer | null): void {
    if (data?.files[0]) this.open(data.files[0]);
    else if (data) this.read(data.getData("text/plain"));
  }

  private open(file?: File): void {
    if (!file) return;
    if (file.size > MOST_FILE_BYTES) return say(`${file.name} is larger than ${MOST_FILE_BYTES >> 20} MB; use the command for it.`);
    // Unlike File.text, this heeds a byte-order mark.
    const reader = new FileReader();
    reader.onload = () => this.read(reader.result as string);
    reader.onerror = () => say(`${file.name} cannot be read.`);
    reader.readAsText(file);
    input("file").value = "";
  }

  private read(text: string): void {
    this.runner.run({ kind: "read", text }, (reply) => {
      if (reply.kind === "listing") this.list(reply.listing, text);
      if (reply.kind === "failed") say(reply.message);
    });
  }

  private list({ puzzles, errors, count: cases }: Listing, text: string): void {
    if (puzzles[0]) this.take(puzzles[0].json);
    const unlisted = cases > puzzles.length + errors.length ? [`The list has ${puzzles.length} of the ${count(cases, "case")}.`] : [];
    say(cases === 0 ? "There is no puzzle in this text." : [...errors, ...unlisted].join("\n"));
    part("batch").hidden = cases < 2;
    select("cases").replaceChildren(...puzzles.map(({ name }) => new Option(name.slice(0, 80))));
    select("cases").onchange = () => this.take(puzzles[select("cases").selectedIndex]?.json ?? "");
    button("solve-all").onclick = () => {
      say(`Solving ${count(cases, "case")}…`);
      this.runner.run({ kind: "solveAll", text }, (reply) => {
        if (reply.kind === "results") download("results.jsonl", reply.text);
        say(reply.kind === "failed" ? reply.message : "");
      });
    };
  }

  private save(format: string): void {
    const { board } = this.model;
    try {
      if (format === "svg" && !this.result()) throw new Error("the search is still running");
      download(`puzzle.${ENDINGS[format] ?? "in"}`, format === "svg" ? board.svg(JSON.stringify(this.result())) : board.write(format));
      say();
    } catch (error) {
      say(`Not saved: ${messageOf(error)}.`);
    }
  }
}
