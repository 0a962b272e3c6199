// The packs that are open, each with its own history, kept in the browser until they are saved.

/** @typedef {Api.Pack & {id: string, stamp: string, base?: string}} Kept A draft as the browser stores it. */

/** The id of the draft that Save writes back to FILE. */
export const FILE = "file";
const HISTORY = 300;

export class Draft {
  /** @param {string} id @param {Api.Pack & {stamp?: string}} pack */
  constructor(id, pack) {
    this.id = id;
    this.puzzle = pack.puzzle;
    this.name = pack.name;
    this.text = pack.text;
    /** The text as it was opened or last saved. */
    this.base = pack.text;
    this.stamp = pack.stamp ?? "";
    /** The last two texts that differed only in their lists of levels. */
    this.arranged = { from: "", to: "" };
    this.level = 0;
    /** What a game's chance draws from. */
    this.seed = "0";
    /** @type {{text: string, level: number}[]} */
    this.past = [];
    /** @type {{text: string, level: number}[]} */
    this.future = [];
    /** @type {unknown} */
    this.gesture = undefined;
  }

  get edited() {
    return this.text !== this.base;
  }

  /** Whether it exists only in this browser, being neither FILE nor an example. */
  get imported() {
    return this.id.startsWith("import:");
  }

  /** @param {string} text @param {unknown} [gesture] Edits with the same gesture are undone together. */
  edit(text, gesture) {
    if (text === this.text) return;
    if (!gesture || gesture !== this.gesture) this.past.push({ text: this.text, level: this.level });
    if (this.past.length > HISTORY) this.past.shift();
    this.future = [];
    this.gesture = gesture;
    this.text = text;
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const step = from.pop();
    if (!step) return;
    to.push({ text: this.text, level: this.level });
    Object.assign(this, step, { gesture: undefined });
  }
}

export class Shelf {
  /** @param {Api.Start} start */
  constructor({ file, key, examples, puzzles }) {
    // A key for each draft, so that two tabs on different packs leave each other's work alone.
    this.prefix = `kletka:v1:${key}:`;
    /** Tells FILE from any other that the studio may be started on later. */
    this.key = key ?? undefined;
    /** @type {Map<string, string | undefined>} Each draft's stored text as this tab last read or wrote it. */
    this.seen = new Map();
    /** @type {Set<Draft>} Those that the browser had no room for, and that a reload would lose. */
    this.unkept = new Set();
    this.drafts = examples.map((pack) => new Draft(`example:${pack.puzzle}:${pack.name}`, pack));
    if (file) this.drafts.unshift(new Draft(FILE, file));
    /** @type {Kept[]} Edits to a FILE that cannot be read, or to an example that is gone. */
    const strays = [];
    for (const kept of this.stored()) {
      // Work on a puzzle that this studio lacks stays stored, for one that has it.
      if (!(file && kept.id === FILE) && !puzzles.some(({ name }) => name === kept.puzzle)) continue;
      this.seen.set(kept.id, kept.text);
      if (kept.id.startsWith("import:")) this.drafts.push(new Draft(kept.id, { ...kept, text: kept.base ?? kept.text }));
      const draft = this.drafts.find(({ id }) => id === kept.id);
      if (!draft) strays.push(kept);
      else if (draft.text === kept.text) this.keep(draft);
      else Object.assign(draft, { text: kept.text, stamp: kept.stamp });
    }
    /** @type {Draft | undefined} The edits to FILE, if it cannot be read. */
    this.recovered = undefined;
    for (const kept of strays) {
      const copy = this.copyOf(kept);
      if (this.keep(copy)) localStorage.removeItem(this.prefix + kept.id);
      if (kept.id === FILE) this.recovered = copy;
    }
    const place = history.state ?? {};
    /** @type {Draft} */
    this.current = this.recovered ?? this.drafts.find(({ id }) => id === place.id) ?? this.drafts[0];
    if (this.current.id === place.id) this.current.level = place.level;
  }

  /** @returns {Kept[]} */
  stored() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      return keys.sort().map((key) => JSON.parse(localStorage[key]));
    } catch {
      return [];
    }
  }

  /** Keeps a draft for the next visit, and says whether the browser allowed it. */
  keep(draft = this.current) {
    const kept = this.store(draft);
    if (kept || !(draft.edited || draft.imported)) this.unkept.delete(draft);
    else this.unkept.add(draft);
    return kept;
  }

  /** @param {Draft} draft @returns {boolean} */
  store(draft) {
    const { id, puzzle, name, text, stamp } = draft;
    try {
      if (!this.rescue(draft)) return false;
      const needed = draft.edited || draft.imported;
      // Nothing else holds an opened pack as it was, for Revert.
      const base = draft.edited && draft.imported ? draft.base : undefined;
      const kept = { id, puzzle, name, text, stamp, base };
      if (needed) localStorage.setItem(this.prefix + id, JSON.stringify(kept));
      else localStorage.removeItem(this.prefix + id);
      this.seen.set(id, needed ? text : undefined);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * Moves what another tab stored in a draft's place to a pack of its own.
   * @param {Draft} draft
   * @returns {boolean} Whether the place may be written.
   */
  rescue({ id, text }) {
    /** @type {Kept | null} */
    const kept = JSON.parse(localStorage.getItem(this.prefix + id) ?? "null");
    if (!kept || kept.text === text || kept.text === this.seen.get(id)) return true;
    return this.keep(this.add({ ...kept, name: `Another tab's ${kept.name}` }));
  }

  /** Adds a pack that holds the edits to another. @param {Api.Pack} pack */
  copyOf({ puzzle, name, text }, what = "Edits to") {
    return this.add({ puzzle, name: `${what} ${name}`, text });
  }

  /** Notes the pack and level for a reload of this tab. */
  bookmark() {
    const place = { ...history.state, id: this.current.id, level: this.current.level };
    if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
  }

  /** Adds a pack beside the others, replacing nothing. @param {Api.Pack} pack */
  add(pack) {
    const same = this.drafts.find(
      (draft) => draft.imported && draft.puzzle === pack.puzzle && draft.text === pack.text,
    );
    if (same) return same;
    let name = pack.name;
    for (let copy = 2; this.drafts.some((draft) => draft.name === name); copy += 1)
      name = `${pack.name} ${copy}`;
    const draft = new Draft(`import:${Date.now()}:${name}`, { ...pack, name });
    this.drafts.push(draft);
    return draft;
  }

  /** @param {Draft} draft */
  remove(draft) {
    this.drafts = this.drafts.filter((other) => other !== draft);
    this.unkept.delete(draft);
    if (this.rescue(draft)) localStorage.removeItem(this.prefix + draft.id);
  }
}
