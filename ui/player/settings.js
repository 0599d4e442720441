// The view's settings, mirrored in the URL so that the address bar always reproduces it.

/** @import { Settings } from "./types.js" */

/** These follow the visitor from page to page. */
const CARRIED = ["lang", "theme", "present"];
/** These never change a stage. ui/render.py has the same list. */
const PLAYER_ONLY = ["theme", "present", "scene", "reveal", "view"];

/**
 * The names on which two sets of settings would build different stages.
 * @param {Settings} a
 * @param {Settings} b
 */
export function differences(a, b) {
  return Object.keys({ ...a, ...b }).filter((name) => !PLAYER_ONLY.includes(name) && a[name] !== b[name]);
}

/**
 * @param {Settings} a
 * @param {Settings} b
 */
export const sameStage = (a, b) => differences(a, b).length === 0;

/** @param {string[]} names */
export const cleared = (names) => Object.fromEntries(names.map((name) => [name, null]));

/** @param {Settings} settings */
export function toQuery(settings) {
  const query = new URLSearchParams(settings).toString();
  return query && `?${query}`;
}

export class LinkSettings {
  /** @type {Settings} */
  all = {};
  #timer = 0;

  constructor() {
    this.read();
  }

  read() {
    clearTimeout(this.#timer);
    this.all = Object.fromEntries(new URLSearchParams(location.search));
  }

  get carried() {
    return Object.fromEntries(Object.entries(this.all).filter(([name]) => CARRIED.includes(name)));
  }

  /** @param {Record<string, string | null>} changes null removes a setting */
  set(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) delete this.all[name];
      else this.all[name] = value;
    }
    // Browsers ration history updates, so a drag writes the URL once it rests.
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.write(), 120);
  }

  write() {
    clearTimeout(this.#timer);
    history.replaceState(history.state, "", location.pathname + toQuery(this.all));
  }
}
