/** A ruleset in a link. It goes in the fragment, compressed, so no server needs to keep it. */

import { EDITOR_PATH } from "../api";

const PREFIX = "#rules=";

const piped = (data: BlobPart, stream: CompressionStream | DecompressionStream) =>
  new Response(new Blob([data]).stream().pipeThrough(stream));

export async function linkTo(toml: string): Promise<string> {
  const packed = await piped(toml, new CompressionStream("deflate")).arrayBuffer();
  const letters = Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte));
  return location.origin + EDITOR_PATH + PREFIX + btoa(letters.join(""));
}

/** The ruleset file in the page's address, if it has one. */
export async function linkedFile(hash: string): Promise<Blob | undefined> {
  if (!hash.startsWith(PREFIX)) return undefined;
  try {
    const letters = atob(decodeURIComponent(hash.slice(PREFIX.length)));
    const packed = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
    return await piped(packed, new DecompressionStream("deflate")).blob();
  } catch {
    throw new Error("The ruleset in this link is damaged. Perhaps the link was cut short.");
  }
}
