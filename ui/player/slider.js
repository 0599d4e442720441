// A live slider: a real range input over the ticks that Python swept.

import { h, mayAnimate, resize } from "./dom.js";
import { format, typable } from "./numbers.js";
import { nearest } from "./values.js";

/** @import { Slider } from "./types.js" */
/** @import { Player } from "./player.js" */

const GLIDE_MS = 700;

/** @param {number} value */
const printed = (value) => format(value, Number.isInteger(value) && Math.abs(value) < 1e7 ? "d" : "x");

export class SliderControl {
  label = h("label");
  input = h("input", { type: "range", min: "0", step: "1" });
  #notches = h("div", { class: "sw-notches" });
  #value = h("span", { class: "sw-value" });
  #box = h("input", { type: "text", class: "sw-box", spellcheck: "false", autocomplete: "off" });
  track = h("div", { class: "sw-track" }, this.input, this.#notches);
  element = h("div", { class: "sw-slider" }, this.label, this.track, this.#value, this.#box);
  name = "";
  /** @type {ArrayLike<number>} */
  ticks = [];
  #drawn = -1;
  #glide = 0;
  /** @type {Slider | undefined} */
  #spec;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.input.oninput = () => this.moveTo(this.input.valueAsNumber);
    this.input.onchange = () => this.#release();
    this.#box.onchange = () => player.type(this.name, this.#box.value);
  }

  get index() {
    return this.player.values.positions[this.name];
  }

  /** @param {Slider} spec */
  update(spec) {
    const { player } = this;
    const before = this.ticks[this.index];
    const fresh = spec !== this.#spec;
    this.#spec = spec;
    this.name = spec.name;
    this.ticks = player.values.all(spec.ticks);
    this.input.id = this.label.htmlFor = `sw-${spec.name}`;
    this.input.max = String(this.ticks.length - 1);
    // More ticks earn more room, and the value's box fits the longest, so that nothing shifts in a drag.
    const digits = Math.max(...Array.from(this.ticks, (tick) => printed(tick).length));
    this.element.style.cssText = `--share: ${Math.min(this.ticks.length, 100) + 40}; --digits: ${digits}`;
    player.show(this.label, spec.label);
    this.input.setAttribute("aria-label", player.plain(spec.label));
    this.#box.hidden = !(spec.typed && player.backend.hasPython);
    this.#value.hidden = !this.#box.hidden;
    this.#box.setAttribute("aria-label", player.plain(spec.typed ?? ""));
    const typed = Math.max(7, ...Array.from(this.ticks, (tick) => typable(tick).length));
    this.#box.style.width = `calc(${typed}ch + 1.1em)`;
    this.#placeNotches(spec);
    if (!fresh) return;
    cancelAnimationFrame(this.#glide);
    this.#drawn = -1;
    // The visitor may have moved on since this stage was asked for.
    const setting = player.settings.all[spec.name];
    const moved = setting !== undefined && setting !== player.packet.asked[spec.name];
    const index = moved ? nearest(this.ticks, Number(setting)) : spec.index;
    player.values.positions[spec.name] = index;
    if (moved && !player.connection.waiting) player.settings.set({ [spec.name]: this.setting(index) });
    if (player.gliding && mayAnimate() && before !== undefined) this.#glideFrom(nearest(this.ticks, before));
  }

  /** @param {Slider} spec */
  #placeNotches({ notches }) {
    const buttons = resize(this.#notches, notches.length, () => h("button", { type: "button" }));
    this.track.style.removeProperty("--danger-from");
    for (const [i, notch] of notches.entries()) {
      const index = nearest(this.ticks, notch.value);
      const share = String(index / Math.max(this.ticks.length - 1, 1));
      buttons[i].style.cssText = `--at: ${share}; --colour: var(--${notch.colour})`;
      buttons[i].className = notch.colour === "danger" ? "sw-after" : "";
      buttons[i].onclick = () => {
        this.moveTo(index);
        this.#release();
      };
      this.player.show(buttons[i], notch.label);
      if (notch.colour === "danger") this.track.style.setProperty("--danger-from", share);
    }
  }

  /** Shows the way from the last setting to the new one. @param {number} from */
  #glideFrom(from) {
    const to = this.index;
    const began = performance.now();
    const tick = () => {
      const done = Math.min((performance.now() - began) / GLIDE_MS, 1);
      this.player.values.positions[this.name] = Math.round(to + (from - to) * (1 - done) ** 2);
      this.player.redraw();
      if (done < 1) this.#glide = requestAnimationFrame(tick);
    };
    if (from !== to) tick();
  }

  #release() {
    if (this.#spec?.refresh && this.player.backend.hasPython) this.player.connection.ask();
  }

  /**
   * @param {number} index
   * @returns {string | null} what the link says at this position
   */
  setting(index) {
    return String(this.ticks[index]).replace("e+", "e");
  }

  /** @param {number} index */
  moveTo(index) {
    cancelAnimationFrame(this.#glide);
    this.player.move(this.name, index, this.setting(index));
  }

  draw() {
    if (this.#drawn === this.index) return;
    this.#drawn = this.index;
    const value = this.ticks[this.index];
    const text = printed(value);
    this.input.value = String(this.index);
    this.input.setAttribute("aria-valuetext", text);
    this.#value.textContent = text;
    this.#box.value = typable(value);
  }
}
