// What can be dragged on a plot. It moves at once; Python's answer follows as fast as it comes.

import { h, resize } from "./dom.js";

/** @import { Handle, Plot } from "./types.js" */
/** @import { Pixel } from "./pen.js" */
/** @import { Projection } from "./projection.js" */
/** @import { Player } from "./player.js" */
/** @typedef {(at: Pixel, held: boolean) => void} Drag */

const GRAB_PX = 16;
const DOUBLE_CLICK_MS = 500;
/** @type {Record<string, Pixel>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Pixel[]} spots
 * @param {Pixel} at
 */
function closest(spots, [x, y]) {
  const distances = spots.map((spot) => Math.hypot(spot[0] - x, spot[1] - y));
  const distance = Math.min(...distances);
  return { index: distances.indexOf(distance), near: distance < GRAB_PX };
}

export class Handles {
  element = h("div", { class: "sw-handles" });
  /** @type {Handle[]} */
  #handles = [];
  /** @type {Plot["editor"]} */
  #editor;
  /** Where handles were put, until Python has caught up. @type {Map<number, [number, number]>} */
  #placed = new Map();
  /** @type {Projection | null} */
  #projection = null;
  /** @type {Drag | null} */
  #drag = null;
  #lastPress = { at: /** @type {Pixel} */ ([0, 0]), time: -Infinity };

  /**
   * @param {Player} player
   * @param {HTMLElement} surface
   */
  constructor(player, surface) {
    this.player = player;
    this.surface = surface;
    surface.onpointerdown = (event) => this.#press(event);
    /** @type {Pixel} */
    let last = [0, 0];
    surface.onpointermove = (event) => {
      if (!this.#drag) return;
      last = this.#pointer(event);
      this.#drag(last, true);
    };
    surface.onpointerup = surface.onpointercancel = (event) => {
      const drag = this.#drag;
      this.#drag = null;
      // A cancelled drag that has changed the stage ends where it last was.
      if (event.type === "pointerup") drag?.(this.#pointer(event), false);
      else if (player.packet.draft || player.connection.waiting) drag?.(last, false);
    };
    surface.oncontextmenu = (event) => this.#removePoint(event);
  }

  get active() {
    return this.player.backend.hasPython && (this.#handles.length > 0 || this.#editor !== undefined);
  }

  /** @param {Plot} spec */
  update({ handles, editor }) {
    const { player } = this;
    this.#handles = handles;
    this.#editor = editor;
    if (!player.connection.waiting && !this.#drag) this.#placed.clear();
    this.surface.dataset.drag = !this.active ? "" : editor ? "points" : "handles";
    const buttons = resize(this.element, handles.length, (index) => {
      const button = h("button", { type: "button", class: "sw-handle" });
      button.onkeydown = (event) => this.#nudge(index, event);
      return button;
    });
    for (const [i, button] of buttons.entries()) {
      button.textContent = handles[i].letter;
      button.disabled = !this.active;
      button.setAttribute("aria-label", player.plain(handles[i].label));
      button.style.setProperty("--colour", `var(--${handles[i].colour})`);
    }
  }

  /** @param {Projection} projection @returns {Pixel[]} */
  spots({ project }) {
    return this.#handles.map((handle, i) => {
      const [x, y] = this.#placed.get(i) ?? [handle.x, handle.y];
      const [left, top] = project(x, y, 0);
      return [left, top];
    });
  }

  /** @param {Projection | null} projection */
  draw(projection) {
    this.#projection = projection;
    for (const [i, spot] of projection ? this.spots(projection).entries() : []) {
      const [left, top] = this.#inside(spot);
      /** @type {HTMLElement} */ (this.element.children[i]).style.translate = `${left}px ${top}px`;
    }
  }

  /** @param {MouseEvent} event @returns {Pixel} */
  #pointer(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Pixel} at @returns {Pixel} */
  #inside([x, y]) {
    const { left, right, top, bottom } = this.#projection?.box ?? { left: x, right: x, top: y, bottom: y };
    return [Math.max(left, Math.min(x, right)), Math.max(top, Math.min(y, bottom))];
  }

  /**
   * The plot's coordinates at a pixel, with no more digits than a pixel can tell apart.
   * @param {Pixel} at
   * @returns {[number, number]}
   */
  #valueAt(at) {
    const invert = this.#projection?.invert ?? (() => [0, 0]);
    const [left, top] = this.#inside(at);
    const [here, beside] = [invert(left, top), invert(left + 1, top + 1)];
    const [x, y] = here.map((value, i) => {
      const unit = 10 ** Math.floor(Math.log10(Math.abs(beside[i] - value)));
      return Number((Math.round(value / unit) * unit).toPrecision(15));
    });
    return [x, y];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (!this.active || !this.#projection || event.button) return;
    const at = this.#pointer(event);
    const onHandle = event.target instanceof HTMLButtonElement;
    if (!onHandle && this.#inside(at).some((value, i) => value !== at[i])) return;
    event.preventDefault();
    this.surface.setPointerCapture(event.pointerId);
    if (this.#editor) {
      this.#drag = this.#editPoint(at);
      return;
    }
    const { index } = closest(this.spots(this.#projection), at);
    /** @type {HTMLElement} */ (this.element.children[index]).focus({ preventScroll: true });
    // A finger that lands beside the handle may be scrolling the page: it counts only as a tap.
    const tapOnly = event.pointerType === "touch" && !onHandle;
    this.#drag = (to, held) => (held && tapOnly ? undefined : this.#place(index, to, held));
    if (!onHandle) this.#drag(at, true);
  }

  /**
   * @param {number} index
   * @param {Pixel} at
   * @param {boolean} held
   */
  #place(index, at, held) {
    const handle = this.#handles[index];
    const [x, y] = this.#valueAt(at);
    this.#placed.set(index, [x, handle.y_name ? y : handle.y]);
    this.player.change(
      { [handle.x_name]: String(x), ...(handle.y_name && { [handle.y_name]: String(y) }) },
      { draft: held },
    );
    this.draw(this.#projection);
  }

  /**
   * @param {number} index
   * @param {KeyboardEvent} event
   */
  #nudge(index, event) {
    if (event.key === " ") this.player.stage.playback?.toggle();
    if (!(event.key in NUDGES) || !this.#projection) return;
    event.preventDefault();
    const [x, y] = this.spots(this.#projection)[index];
    const [across, down] = NUDGES[event.key].map((sign) => sign * (event.shiftKey ? 24 : 6));
    this.#place(index, [x + across, y + down], false);
  }

  /** The row of the editable point at a pixel, if there is one. @param {Pixel} at */
  #rowAt(at) {
    if (!this.#editor || !this.#projection) return undefined;
    const { project } = this.#projection;
    const { x, y, rows } = this.#editor;
    const [xs, ys, numbers] = [x, y, rows].map((part) => this.player.values.points(part).values);
    const spots = Array.from(xs, (value, i) => /** @type {Pixel} */ (project(value, ys[i], 0).slice(0, 2)));
    const { index, near } = closest(spots, at);
    return near ? numbers[index] : undefined;
  }

  /**
   * Dragging a point moves it, and off the plot removes it. A press on empty space adds one.
   * @param {Pixel} from
   * @returns {Drag}
   */
  #editPoint(from) {
    const row = this.#rowAt(from);
    // The second half of a double click must not add the point again.
    const again =
      closest([this.#lastPress.at], from).near && performance.now() - this.#lastPress.time < DOUBLE_CLICK_MS;
    this.#lastPress = { at: from, time: performance.now() };
    let moved = false;
    return (at, held) => {
      moved ||= Math.hypot(at[0] - from[0], at[1] - from[1]) > 3;
      const [x, y] = this.#valueAt(at);
      const away = this.#inside(at).some((value, i) => Math.abs(value - at[i]) > 2 * GRAB_PX);
      if (row === undefined ? held || away || again : !moved) return;
      const name = row === undefined ? "add" : away && !held ? "remove" : "move";
      this.player.connection.ask({ events: [{ name, row, x, y, held }], draft: held });
    };
  }

  /** @param {MouseEvent} event */
  #removePoint(event) {
    const row = this.active && !this.player.connection.waiting ? this.#rowAt(this.#pointer(event)) : undefined;
    if (row === undefined) return;
    event.preventDefault();
    this.player.connection.ask({ events: [{ name: "remove", row }] });
  }
}
