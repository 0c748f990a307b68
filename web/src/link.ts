// A link holds a whole puzzle: "#v1=", then its JSON form, compressed with zlib, in base64url.
// People keep links, so every version must go on opening.

const MOST_BYTES = 64 << 20;
/** Firefox opens no address of more than 2^20 characters. */
const MOST_LINK = 1_000_000;

/** The fragment, if `text` is nothing but one of our links. */
export const fragmentIn = (text: string): string | undefined => /^\s*[^\s#]{0,2000}(#v\d+=\S*)\s*$/.exec(text)?.[1];

/** `undefined` if the link would be too long to open. */
export async function toFragment(json: string): Promise<string | undefined> {
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > MOST_LINK) return undefined;
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<string> {
  const [, version, data] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version && version !== "1") throw new Error(`it has format version ${version}, which this page does not know`);
  try {
    const bytes = Uint8Array.from(atob((data ?? "").replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    let size = 0;
    const capped = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, out) {
        size += chunk.length;
        if (size > MOST_BYTES) out.error();
        else out.enqueue(chunk);
      },
    });
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped)).text();
  } catch {
    throw new Error("it is damaged; perhaps its end was cut off");
  }
}
