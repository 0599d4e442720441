// The step player: a slider with play, pause, step and reset.

import { h, icon, iconButton, mayAnimate, title } from "./dom.js";
import { SliderControl } from "./slider.js";

/** @import { Slider } from "./types.js" */
/** @import { Player } from "./player.js" */

/** Slow enough to follow the first steps, then quicker. @param {number} index */
const stepsPerSecond = (index) => Math.min(2 + 0.6 * index, 20);

export class PlaybackControl extends SliderControl {
  #buttons = {
    reset: iconButton("reset", () => this.moveTo(0)),
    back: iconButton("back", () => this.stepBy(-1)),
    play: iconButton("play", () => this.toggle()),
    forward: iconButton("forward", () => this.stepBy(1)),
  };
  #playing = 0;

  /** @param {Player} player */
  constructor(player) {
    super(player);
    this.element.classList.add("sw-playback");
    this.label.before(h("div", { class: "sw-transport" }, ...Object.values(this.#buttons)));
  }

  /** @param {Slider} spec */
  update(spec) {
    super.update(spec);
    this.#label();
  }

  #label() {
    for (const [name, button] of Object.entries(this.#buttons)) {
      title(button, this.player.word(name === "play" && this.#playing ? "pause" : name));
    }
    this.#buttons.play.innerHTML = icon(this.#playing ? "pause" : "play");
  }

  /** @param {number} index */
  moveTo(index) {
    this.pause();
    super.moveTo(index);
  }

  /** @param {number} count */
  stepBy(count) {
    this.moveTo(Math.max(0, Math.min(this.index + count, this.ticks.length - 1)));
  }

  pause() {
    if (!this.#playing) return;
    cancelAnimationFrame(this.#playing);
    this.#playing = this.player.values.blend = 0;
    this.#label();
    this.player.redraw();
  }

  toggle() {
    if (this.#playing) {
      this.pause();
      return;
    }
    if (this.index === this.ticks.length - 1) super.moveTo(0);
    let progress = 0;
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      progress += (Math.min(now - last, 100) / 1000) * stepsPerSecond(this.index);
      last = now;
      const index = Math.min(this.index + Math.floor(progress), this.ticks.length - 1);
      progress %= 1;
      if (index !== this.index) super.moveTo(index);
      this.player.values.blend = mayAnimate() ? progress : 0;
      this.player.redraw();
      if (index === this.ticks.length - 1) this.pause();
      else this.#playing = requestAnimationFrame(tick);
    };
    this.#playing = requestAnimationFrame(tick);
    this.#label();
  }
}
