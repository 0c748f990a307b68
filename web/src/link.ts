// A link holds a whole puzzle: "#v1=", then its JSON form, compressed with zlib, in base64url. One with unfinished parts
// is "#v2=", and has them on a second line. People keep links, so every version must go on opening.

import type { Unfinished, Written } from "./draft";

const MOST_BYTES = 64 << 20;
/** Firefox opens no address of more than 2^20 characters. */
const MOST_LINK = 1_000_000;

/** Mail breaks a link into lines and may quote them. An address bar then writes that with percent signs. */
const unwrapped = (text: string): string => text.replace(/[\s>]|%(?:09|0A|0D|20|3E)/gi, "");
/** The version and the data, and then whatever ends a sentence. */
const FRAGMENT = /#v(\d+)=([\w+/=-]*)[.,;:!?)\]"']*$/;

/** The fragment, if `text` is nothing but one of our links. */
export function fragmentIn(text: string): string | undefined {
  if (text.length > 2 * MOST_LINK) return undefined;
  const link = unwrapped(text);
  return /^[^#{]*#v/.test(link) ? FRAGMENT.exec(link)?.[0] : undefined;
}

/** `undefined` if the link would be too long to open. */
export async function toFragment({ text, unfinished }: Written): Promise<string | undefined> {
  const packed = new Blob(unfinished ? [text, JSON.stringify(unfinished)] : [text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > MOST_LINK) return undefined;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v${unfinished ? 2 : 1}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(data: string): Promise<string> {
  const bytes = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > MOST_BYTES) out.error();
      else out.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped)).text();
}

export async function fromFragment(fragment: string): Promise<Written> {
  const [, version = "1", data = ""] = FRAGMENT.exec(unwrapped(fragment)) ?? [];
  if (version !== "1" && version !== "2") throw new Error(`it has format version ${version}, which this page does not know`);
  try {
    const text = await unpack(data);
    if (version === "1") return { text };
    const end = text.indexOf("\n");
    return { text: text.slice(0, end), unfinished: JSON.parse(text.slice(end)) as Unfinished };
  } catch {
    throw new Error("it is damaged; perhaps its end was cut off");
  }
}
