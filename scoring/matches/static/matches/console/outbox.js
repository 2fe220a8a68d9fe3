// Entries that the server has not yet confirmed. They are written to localStorage before they are
// sent, so they outlive the tab, and they are read from it afresh, so tabs share them.

/**
 * @typedef {object} Entry
 * @property {string} id Sending the same id twice records one event.
 * @property {number} seq The number that it should get; any other is a conflict.
 * @property {string} fields Form-encoded.
 * @property {string} says The entry in a few words.
 * @property {boolean} [tried] It may have reached the server.
 *
 * @typedef {object} Contents
 * @property {Entry[]} waiting To be sent, in order.
 * @property {Entry[]} held The first was refused. They wait for the umpire's review.
 * @property {string} refusal
 */

/** Browsers withhold crypto.randomUUID over plain HTTP. */
function uuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-4$3-8$4-");
}

export class Outbox {
  /** @param {string} match @param {() => void} onChange */
  constructor(match, onChange) {
    this.key = `carrom.outbox.${match}`;
    this.onChange = onChange;
    addEventListener("storage", ({ key }) => key === this.key && onChange());
  }

  /** @returns {Contents} */
  get contents() {
    return { waiting: [], held: [], refusal: "", ...JSON.parse(localStorage.getItem(this.key) ?? "{}") };
  }

  /** @param {(contents: Contents) => void} change */
  edit(change) {
    const contents = this.contents;
    change(contents);
    if (contents.waiting.length || contents.held.length) {
      localStorage.setItem(this.key, JSON.stringify(contents));
    } else {
      localStorage.removeItem(this.key);
    }
    this.onChange();
  }

  /** The number of the next entry, if the match has been seen up to `seen`.
   * @param {number} seen */
  next(seen) {
    return (this.contents.waiting.at(-1)?.seq ?? seen) + 1;
  }

  /** @param {number} seq @param {string} fields @param {string} says */
  add(seq, fields, says) {
    this.edit(({ waiting }) => waiting.push({ id: uuid(), seq, fields, says }));
  }

  /** Drop the last entry if it has never left the phone, and say whether that was so. */
  takeBack() {
    const last = this.contents.waiting.at(-1);
    if (!last || last.tried) return false;
    this.remove(last.id);
    return true;
  }

  /** The entry to send now, marked as tried. */
  first() {
    const [entry] = this.contents.waiting;
    if (entry && !entry.tried) this.edit(({ waiting }) => waiting.splice(0, 1, { ...entry, tried: true }));
    return entry;
  }

  /** @param {string} id */
  remove(id) {
    this.edit((contents) => {
      contents.waiting = contents.waiting.filter((entry) => entry.id !== id);
      contents.held = contents.held.filter((entry) => entry.id !== id);
    });
  }

  /** Stop at a refused entry, and keep it with all that followed it.
   * @param {string} id @param {string} refusal */
  hold(id, refusal) {
    this.edit((contents) => {
      if (contents.waiting[0]?.id !== id) return; // Another tab has dealt with it.
      contents.held.push(...contents.waiting.splice(0));
      contents.refusal = refusal;
    });
  }

  /** Send the held entries after all, to follow the match as it stands.
   * @param {number} seen */
  release(seen) {
    const next = this.next(seen);
    this.edit(({ waiting, held }) => {
      waiting.push(...held.splice(0).map((entry, place) => ({ ...entry, seq: next + place })));
    });
  }
}
