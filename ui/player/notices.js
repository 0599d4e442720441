// Short messages that float over the stage without moving it.

import { h, iconButton, title } from "./dom.js";

/** @import { Words } from "./types.js" */
/** @import { Player } from "./player.js" */

const MOST_SHOWN = 3;

export class Notices {
  element = h("div", { class: "sw-notices", "aria-live": "assertive" });

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Words[]} notices */
  list(notices) {
    this.element.replaceChildren(...notices.slice(0, MOST_SHOWN).map((words) => this.#notice(words)));
  }

  /** @param {Words} words */
  flash(words) {
    const notice = this.#notice(words);
    this.element.append(notice);
    setTimeout(() => notice.remove(), 3500);
  }

  /** @param {Words} words */
  #notice(words) {
    const text = h("span");
    const close = iconButton("close", () => notice.remove());
    const notice = h("div", { class: "sw-notice" }, text, close);
    this.player.show(text, words);
    title(close, this.player.word("close"));
    return notice;
  }
}
