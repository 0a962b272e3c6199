// Links whose fragment holds a level: `#v1=` and base64url of UTF-8 JSON.

/** @param {Api.Subject} shared */
function fragmentOf(shared) {
  const bytes = new TextEncoder().encode(JSON.stringify(shared));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** A link to the level alone, or in its game if the text is one. @param {import("./session.js").Session} session */
export function linkTo({ draft, span, report, puzzle }) {
  const subject = { puzzle: draft.puzzle, text: draft.text, level: draft.level };
  const lines = report.levels[subject.level]?.lines;
  const address = location.origin + location.pathname;
  if (!lines || puzzle.isOneGame) return address + fragmentOf(subject);
  const own = subject.text.split("\n").slice(lines.start, span ? span.first + span.count : lines.end);
  const text = `${own.join("\n").replace(/^\n+|\n+$/g, "")}\n`;
  return address + fragmentOf({ ...subject, text, level: 0 });
}

/**
 * The level in a fragment, or null if it is not a level link. Throws if it cannot be read.
 * @param {string} fragment
 * @returns {Api.Subject | null}
 */
export function sharedIn(fragment) {
  const [, version, payload] = /^#v(\d+)=(.*)$/s.exec(fragment.trim()) ?? [];
  if (!version) return null;
  if (Number(version) > 1)
    throw new Error("This link comes from a later version of kletka. Update kletka to open it.");
  try {
    const base64 = payload.replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const { puzzle, text, level = 0 } = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const known = version === "1" && typeof puzzle === "string";
    if (known && typeof text === "string" && Number.isSafeInteger(level) && level >= 0)
      return { puzzle, text, level };
  } catch {
    // Every kind of damage gets the same advice.
  }
  throw new Error("This link is damaged, perhaps cut short. Ask for it again, and copy all of it.");
}
