// Draws projected points on a canvas, clipped to the axes.

/** @import { Homogeneous, Projection } from "./projection.js" */
/** @import { Theme } from "./theme.js" */
/** @typedef {[number, number]} Pixel */

const NEAR = 0.05;
const MARGIN = 1;
/** With both ends this many pixels away, the place where a segment crosses the plot is lost in rounding. */
const FAR = 1e5;
/** Where a label is tried, in turn, around its point. */
const SIDES = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
  [0, -2],
  [0, 2],
  [1, -3],
  [1, 3],
  [-1, -3],
  [-1, 3],
];

/** @param {Homogeneous} point @returns {Pixel} */
export const pixel = ([x, y, depth]) => [x / Math.max(depth, 1e-9), y / Math.max(depth, 1e-9)];

/**
 * @param {Homogeneous} from
 * @param {Homogeneous} to
 * @param {number} share
 * @returns {Homogeneous}
 */
export const between = (from, to, share) =>
  share === 1
    ? to
    : [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share];

export class Pen {
  /** Rectangles that labels stay out of. @type {number[][]} */
  #taken = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Projection} projection
   * @param {Theme} theme
   */
  constructor(context, { box, project }, theme) {
    this.context = context;
    this.box = box;
    /** @type {Pixel} */
    this.centre = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    this.project = project;
    this.theme = theme;
    this.scale = theme.scale;
    // A dot on an axis is drawn whole.
    const spill = 7 * this.scale;
    context.beginPath();
    context.rect(box.left - spill, box.top - spill, box.right - box.left + 2 * spill, box.bottom - box.top + 2 * spill);
    context.clip();
    context.lineJoin = "bevel";
  }

  /** Runs `paint` clipped exactly to the axes. @param {() => void} paint */
  within(paint) {
    const { context, box } = this;
    context.save();
    context.beginPath();
    context.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    context.clip();
    paint();
    context.restore();
  }

  /** How far inside each edge, and in front of the camera, a point is. @param {Homogeneous} point */
  #clearances([x, y, depth]) {
    const { left, right, top, bottom } = this.box;
    return [
      depth - NEAR,
      x - (left - MARGIN) * depth,
      (right + MARGIN) * depth - x,
      y - (top - MARGIN) * depth,
      (bottom + MARGIN) * depth - y,
    ];
  }

  /** @param {Homogeneous} point */
  shows(point) {
    const [x, y] = pixel(point);
    const { left, right, top, bottom } = this.box;
    return point[2] > NEAR && x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1;
  }

  /** Adds the visible part of a line to the current path. @param {Homogeneous[]} points */
  trace(points) {
    let joined = false;
    let behind = points.length ? this.#clearances(points[0]) : [];
    for (let i = 1; i < points.length; i++) {
      const ahead = this.#clearances(points[i]);
      let [enter, leave] = [0, 1];
      for (let edge = 0; edge < ahead.length; edge++) {
        const [a, b] = [behind[edge], ahead[edge]];
        if (Number.isNaN(a + b) || (a < 0 && b < 0) || (a < -FAR && b > FAR)) leave = -1;
        else if (a < 0) enter = Math.max(enter, a / (a - b));
        else if (b < 0) leave = Math.min(leave, a / (a - b));
      }
      if (enter < leave) {
        if (!joined || enter > 0) this.context.moveTo(...pixel(between(points[i - 1], points[i], enter)));
        this.context.lineTo(...pixel(between(points[i - 1], points[i], leave)));
      }
      joined = leave === 1 && enter < 1;
      behind = ahead;
    }
  }

  /**
   * @param {Homogeneous[][]} lines
   * @param {string} colour
   * @param {number} width
   * @param {boolean} [dashed]
   */
  stroke(lines, colour, width, dashed = false) {
    const { context, scale } = this;
    context.beginPath();
    for (const line of lines) this.trace(line);
    context.setLineDash(dashed ? [6 * scale, 4 * scale] : []);
    context.strokeStyle = colour;
    context.lineWidth = width * scale;
    context.stroke();
    context.setLineDash([]);
  }

  /**
   * Adds a marker to the current path.
   * @param {Pixel} at
   * @param {number} size
   * @param {string} [shape]
   */
  marker([x, y], size, shape = "dot") {
    const { context } = this;
    const radius = size * this.scale;
    const corners = { star: 10, diamond: 4 }[shape];
    if (!corners) {
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
      return;
    }
    for (let i = 0; i <= corners; i++) {
      const reach = radius * (shape === "star" && i % 2 ? 0.62 : 1.35);
      const angle = (2 * Math.PI * i) / corners;
      context[i ? "lineTo" : "moveTo"](x + reach * Math.sin(angle), y - reach * Math.cos(angle));
    }
  }

  /** Fills the current path, edged with the page's colour so that it stands out. @param {string} colour */
  fillEdged(colour) {
    const { context } = this;
    context.strokeStyle = this.theme.colour("paper");
    context.lineWidth = 2.5 * this.scale;
    context.stroke();
    context.fillStyle = colour;
    context.fill();
  }

  /**
   * @param {Pixel} tip
   * @param {number} angle
   * @param {number} size
   */
  arrowhead([x, y], angle, size) {
    const length = size * this.scale;
    this.context.beginPath();
    this.context.moveTo(x, y);
    for (const side of [-0.45, 0.45])
      this.context.lineTo(x - length * Math.cos(angle + side), y - length * Math.sin(angle + side));
    this.context.closePath();
  }

  /**
   * @param {Pixel} at
   * @param {number} radius
   */
  keepClear([x, y], radius) {
    const reach = radius * this.scale;
    this.#taken.push([x - reach, y - reach, x + reach, y + reach]);
  }

  /**
   * Writes beside a point, on whichever side overlaps the least.
   * @param {string} text
   * @param {Pixel} at
   * @param {string} colour
   * @param {boolean} optional a line's label stays beside its end, or is left out where lines crowd together
   */
  label(text, [x, y], colour, optional) {
    const { context, scale, box } = this;
    context.font = `600 ${13 * scale}px ${this.theme.font}`;
    const [width, height] = [context.measureText(text).width, 15 * scale];
    const places = SIDES.slice(0, optional ? 4 : undefined).map(([across, down]) => {
      const left = Math.max(
        box.left + 2,
        Math.min(x + across * 8 * scale + ((across - 1) * width) / 2, box.right - width - 2),
      );
      const top = Math.max(box.top, Math.min(y + down * 11 * scale - height / 2, box.bottom - height));
      const overlap = this.#taken.reduce(
        (sum, [l, t, r, b]) =>
          sum +
          Math.max(Math.min(r, left + width) - Math.max(l, left), 0) *
            Math.max(Math.min(b, top + height) - Math.max(t, top), 0),
        0,
      );
      return { left, top, overlap };
    });
    const { left, top, overlap } = places.reduce((best, place) => (place.overlap < best.overlap - 1 ? place : best));
    if (optional && overlap > 0.3 * width * height) return;
    this.#taken.push([left, top, left + width, top + height]);
    Object.assign(context, { textBaseline: "middle", lineJoin: "round", lineWidth: 3.5 * scale, fillStyle: colour });
    context.strokeStyle = this.theme.colour("paper", 0.85);
    context.strokeText(text, left, top + height / 2);
    context.fillText(text, left, top + height / 2);
  }
}
