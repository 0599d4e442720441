// The bar across the top: the course, and the tools that every page has.

import { arrange, h, icon, iconButton, resize, title } from "./dom.js";
import { toQuery } from "./settings.js";

/** @import { Player } from "./player.js" */

/**
 * Makes `anchor` a link to a page of the course, which opens without a reload.
 * @param {Player} player
 * @param {HTMLAnchorElement} anchor
 * @param {string} page
 */
export function linkTo(player, anchor, page) {
  anchor.href = player.backend.address(page) + toQuery(player.settings.carried);
  anchor.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    player.open(page);
  };
}

export class Header {
  #nav = h("nav");
  #tools = h("div", { class: "sw-tools" });
  #formula = h("span", { class: "sw-formula" });
  element = h("header", {}, h("span", { class: "sw-brand" }, "Slopewalk"), this.#nav, this.#formula, this.#tools);
  dialog = h("dialog");
  #summary = h("summary", { class: "sw-icon" });
  #files = h("div");
  #downloads = h("details", { class: "sw-menu" }, this.#summary, this.#files);
  #language = h("button", { type: "button", class: "sw-language" });

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.buttons = {
      join: iconButton("join", () => this.#showJoin()),
      present: iconButton("present", () => this.togglePresenting()),
      link: iconButton("link", () => this.#copyLink()),
      theme: iconButton("theme", () => this.#set("theme", player.theme.dark ? "light" : "dark")),
      keys: iconButton("keys", () => this.showKeys()),
    };
    this.#summary.innerHTML = icon("download");
    this.#language.onclick = () => player.change({ lang: this.#language.lang });
    this.dialog.onclick = (event) => event.target === this.dialog && this.dialog.close();
    player.root.addEventListener("click", (event) => {
      if (!event.composedPath().includes(this.#summary)) this.#downloads.open = false;
    });
  }

  update() {
    const { player, buttons } = this;
    const { frame, backend } = player;
    document.documentElement.lang = frame.language;
    document.title = player.plain(frame.title);
    player.show(this.#formula, frame.formula);
    this.#updateCourse();
    for (const [name, button] of Object.entries(buttons)) title(button, player.word(name));
    buttons.present.setAttribute("aria-pressed", String(player.presenting));
    title(this.#summary, player.word("download"));
    const files = [["view", frame.words.download_view], ...player.stage.spec.downloads];
    for (const [i, button] of resize(this.#files, files.length, () => h("button", { type: "button" })).entries()) {
      player.show(button, files[i][1]);
      button.onclick = () => player.connection.ask({ download: String(files[i][0]) });
    }
    this.#language.lang = frame.language === "en" ? "zh" : "en";
    this.#language.textContent = player.word("other_language");
    arrange(this.#tools, [
      ...(player.packet.classroom ? [buttons.join] : []),
      buttons.present,
      buttons.link,
      ...(backend.hasPython ? [this.#downloads] : []),
      buttons.theme,
      buttons.keys,
      ...(backend.hasPython ? [this.#language] : []),
    ]);
  }

  #updateCourse() {
    const { player } = this;
    const pages = player.frame.course.filter((page) => player.backend.address(page.path) !== null);
    this.#nav.setAttribute("aria-label", player.word("course"));
    for (const [i, anchor] of resize(this.#nav, pages.length, () => h("a")).entries()) {
      player.show(anchor, pages[i].name);
      linkTo(player, anchor, pages[i].path);
      anchor.ariaCurrent = pages[i].path === player.page ? "page" : null;
    }
    const current = this.#nav.querySelector("a[aria-current]");
    if (current instanceof HTMLElement) this.#nav.scrollLeft = current.offsetLeft - this.#nav.offsetLeft - 60;
  }

  /**
   * @param {string} name
   * @param {string | null} value
   */
  #set(name, value) {
    this.player.settings.set({ [name]: value });
    this.player.refresh();
  }

  togglePresenting() {
    this.#set("present", this.player.presenting ? null : "1");
  }

  #copyLink() {
    const { settings, packet, notices, frame } = this.player;
    settings.write();
    const url = packet.classroom ? new URL(location.pathname + location.search, packet.classroom.address) : location;
    // navigator.clipboard does not exist on a classroom's plain http address; the copy command does.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", url.href);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
    notices.flash(packet.personal && packet.owned ? frame.words.copied_without_data : frame.words.copied);
  }

  /**
   * @param {string} heading the key of a player word
   * @param {HTMLElement[]} content
   */
  #openDialog(heading, ...content) {
    const close = iconButton("close", () => this.dialog.close());
    title(close, this.player.word("close"));
    this.dialog.setAttribute("aria-label", this.player.word(heading));
    this.dialog.replaceChildren(h("div", {}, h("h2", {}, this.player.word(heading), close), ...content));
    this.dialog.showModal();
  }

  showKeys() {
    const keys = h("dl");
    this.player.show(keys, this.player.frame.words.key_list);
    this.#openDialog("keys", keys);
  }

  #showJoin() {
    const { address = "", code = "" } = this.player.packet.classroom ?? {};
    this.#openDialog("join", h("img", { src: code, alt: address }), h("p", { class: "sw-address" }, address));
  }
}
