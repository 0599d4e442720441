// The parts of a stage that are made of words: sheets, their tables, and readouts.

import { makeControl } from "./controls.js";
import { h, Parts, resize } from "./dom.js";

/** @import { Control, Part, Readout, Sheet, Table, Words } from "./types.js" */
/** @import { Player } from "./player.js" */

/** @param {Player} player @returns {Part<Words>} */
function sentence(player) {
  const element = h("div", { class: "sw-sentence" });
  /** @type {Words} */
  let words = "";
  return {
    element,
    update(spec) {
      words = spec;
    },
    draw: () => player.show(element, words),
  };
}

/** @param {Player} player @returns {Part<Table>} */
function table(player) {
  const [head, body] = [h("tr"), h("tbody")];
  /** @type {[HTMLElement, Words][]} */
  let cells = [];
  /**
   * @param {HTMLElement} line
   * @param {Words[]} row
   * @returns {[HTMLElement, Words][]}
   */
  const fill = (line, row) =>
    resize(line, row.length, () => h(line === head ? "th" : "td")).map((cell, i) => [cell, row[i]]);
  return {
    element: h("table", { class: "sw-table" }, h("thead", {}, head), body),
    update(spec) {
      const lines = resize(body, spec.rows.length, () => h("tr"));
      cells = [...fill(head, spec.head), ...lines.flatMap((line, i) => fill(line, spec.rows[i]))];
    },
    draw() {
      for (const [cell, words] of cells) player.show(cell, words);
    },
  };
}

/** @param {Words | Table | Control} block */
const kindOf = (block) =>
  typeof block === "object" && "kind" in block && block.kind !== "Cases" ? block.kind : "Words";

export class SheetPanel {
  #title = h("h2");
  #blocks = new Parts(h("div", { class: "sw-blocks", tabindex: "0" }));
  element = h(
    "section",
    { class: "sw-panel sw-sheet" },
    h("div", { class: "sw-title" }, this.#title),
    this.#blocks.element,
  );
  /** @type {Words} */
  #heading = "";

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Sheet} spec */
  update({ name, title, blocks }) {
    const { player } = this;
    this.#heading = title;
    this.element.dataset.panel = name;
    this.element.style.setProperty("--area", name);
    this.#blocks.update(
      blocks,
      (block, i) => `${kindOf(block)} ${typeof block === "object" && "name" in block ? block.name : i}`,
      (block) => {
        if (kindOf(block) === "Words") return sentence(player);
        return kindOf(block) === "Table" ? table(player) : makeControl(player, /** @type {Control} */ (block));
      },
    );
  }

  draw() {
    this.player.show(this.#title, this.#heading);
    this.#blocks.draw();
  }
}

export class ReadoutPart {
  #label = h("div", { class: "sw-readout-label" });
  #entry = new Parts(h("div", { class: "sw-readout-label" }));
  #value = h("div", { class: "sw-readout-value" });
  element = h("div", { class: "sw-readout" }, this.#label, this.#entry.element, this.#value);
  /** @type {Readout} */
  #spec = { label: "", value: "", width: 1 };

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Readout} spec */
  update(spec) {
    const entries = spec.entry && this.player.backend.hasPython ? [spec.entry] : [];
    this.#spec = spec;
    this.element.style.flexGrow = String(spec.width);
    this.element.classList.toggle("sw-wide", spec.width > 1.5);
    this.#label.hidden = entries.length > 0;
    this.#entry.update(entries, String, (entry) => makeControl(this.player, entry));
  }

  draw() {
    this.player.show(this.#label, this.#spec.label);
    this.player.show(this.#value, this.#spec.value);
  }
}
