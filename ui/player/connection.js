// Asks the backend for stages: one request in flight, and the latest wish wins.

import { sameStage } from "./settings.js";

/** @import { Backend, Header, Packet, Request, Wish } from "./types.js" */
/** @import { Player } from "./player.js" */

const PATIENCE_MS = 4000;

export class Connection {
  /** @type {Wish | null} */
  #wish = null;
  /** @type {Request | null} */
  #flying = null;
  #timer = 0;
  /** The blobs of the last full stage, which a run of drafts must not push out. @type {string[]} */
  #kept = [];

  /**
   * @param {Player} player
   * @param {Backend} backend
   */
  constructor(player, backend) {
    this.player = player;
    this.backend = backend;
  }

  get waiting() {
    return this.#wish !== null || this.#flying !== null;
  }

  /** @param {Wish} [wish] */
  ask(wish = {}) {
    const earlier = this.#wish ?? {};
    // Edits are all kept, except for a held point's positions on the way to its latest.
    const events = [...(earlier.events ?? []).filter((event) => !event.held), ...(wish.events ?? [])];
    this.#wish = { ...earlier, draft: false, ...wish, events };
    if (!this.#flying) this.#send();
  }

  /** The page changed: Streamlit sends its stage unasked, and what was asked before is void. */
  expectPage() {
    this.#wish = null;
    this.#await(this.#request({}));
  }

  /**
   * @param {Wish} wish
   * @returns {Request}
   */
  #request(wish) {
    const { page, settings, values } = this.player;
    const id = Math.random().toString(36).slice(2);
    return { ...wish, id, page, query: { ...settings.all }, have: [...values.blobs.keys()] };
  }

  #send() {
    const request = this.#request(this.#wish ?? {});
    this.#wish = null;
    this.#await(request);
    this.backend.send(request);
  }

  /**
   * A request sent while the connection is down is lost, so it is repeated until it is answered.
   * @param {Request} request
   */
  #await(request) {
    this.#flying = request;
    this.player.root.classList.add("sw-waiting");
    clearTimeout(this.#timer);
    const size = (request.events ?? []).reduce((sum, event) => sum + String(event.content ?? "").length, 0);
    this.#timer = setTimeout(
      () => {
        this.#await(request);
        this.backend.send(request);
      },
      PATIENCE_MS + size / 500,
    );
  }

  /** @param {Packet} packet */
  receive({ header, blobs }) {
    const { page, settings, values } = this.player;
    if (header.page !== page || (header.id && header.id !== this.#flying?.id)) return;
    if (!header.id && this.#flying?.events?.length) return;
    clearTimeout(this.#timer);
    this.#flying = null;
    const held = new Map([...values.blobs, ...blobs]);
    const usable = header.uses.every((name) => held.has(name)) && (header.id || sameStage(header.asked, settings.all));
    if (usable) this.#accept(header, held);
    else this.#wish ??= {};
    if (this.#wish) this.#send();
    else if (!this.#flying) this.player.root.classList.remove("sw-waiting");
  }

  /**
   * @param {Header} header
   * @param {Packet["blobs"]} held
   */
  #accept(header, held) {
    if (!header.draft) this.#kept = header.uses;
    const wanted = new Set([...this.#kept, ...header.uses]);
    this.player.values.blobs = new Map([...held].filter(([name]) => wanted.has(name)));
    this.player.present(header, held.get("file"));
  }
}
