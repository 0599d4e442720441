// The controls that are kept in the link, apart from sliders.

import { ActionControl, ChecksControl, GridControl } from "./actions.js";
import { h, resize } from "./dom.js";
import { cleared } from "./settings.js";
import { SliderControl } from "./slider.js";

/** @import { Button, Choice, Control, Entry, Part } from "./types.js" */
/** @import { Player } from "./player.js" */

/**
 * The option to show: a live choice may have been changed since its stage was asked for.
 * @param {Player} player
 * @param {Choice} spec
 */
function settle(player, spec) {
  /** @param {string | undefined} value */
  const find = (value) => spec.options.findIndex(([option]) => option === value);
  const set = find(player.settings.all[spec.name]);
  player.values.positions[spec.name] = set < 0 ? find(spec.value) : set;
  return player.values.positions[spec.name];
}

/**
 * @param {Player} player
 * @param {Choice} spec
 * @param {number} index
 */
function choose(player, spec, index) {
  const [value] = spec.options[index];
  if (spec.live) player.move(spec.name, index, value);
  else player.change({ ...cleared(spec.resets), [spec.name]: value });
}

/** @param {Player} player @returns {Part<Choice>} */
function choice(player) {
  const [label, select] = [h("span"), h("select")];
  return {
    element: h("label", { class: "sw-field" }, label, select),
    update(spec) {
      player.show(label, spec.label);
      select.setAttribute("aria-label", player.plain(spec.label));
      for (const [i, option] of resize(select, spec.options.length, () => h("option")).entries()) {
        option.value = spec.options[i][0];
        option.textContent = player.plain(spec.options[i][1]);
      }
      select.selectedIndex = settle(player, spec);
      select.onchange = () => choose(player, spec, select.selectedIndex);
    },
    draw() {},
  };
}

/** @param {Player} player @returns {Part<Choice>} */
function toggle(player) {
  const [label, box] = [h("span"), h("input", { type: "checkbox" })];
  return {
    element: h("label", { class: "sw-field sw-toggle" }, box, label),
    update(spec) {
      player.show(label, spec.label);
      box.checked = settle(player, spec) === 1;
      box.onchange = () => choose(player, spec, Number(box.checked));
    },
    draw() {},
  };
}

/** @param {Player} player @returns {Part<Entry>} */
function entry(player) {
  const [label, box] = [h("span"), h("input", { type: "text", class: "sw-box", spellcheck: "false" })];
  let typing = false;
  box.oninput = () => {
    typing = true;
  };
  return {
    element: h("label", { class: "sw-field" }, label, box),
    update(spec) {
      player.show(label, spec.label);
      box.style.width = `calc(${spec.width}ch + 1.1em)`;
      box.placeholder = player.plain(spec.hint);
      // What was refused stays in the box, so that it can be mended.
      const refused = spec.name in player.packet.corrections && document.activeElement === box;
      box.ariaInvalid = String(refused);
      if (!refused && !(typing && document.activeElement === box)) box.value = spec.text;
      box.onchange = () => {
        typing = false;
        player.type(spec.name, box.value, spec.resets);
      };
    },
    draw() {},
  };
}

/** @param {Player} player @returns {Part<Button>} */
function button(player) {
  const element = h("button", { type: "button", class: "sw-button" });
  return {
    element,
    update({ label, sets, page, current }) {
      element.ariaCurrent = current ? "true" : null;
      player.show(element, label);
      element.onclick = () => {
        const settings = Object.entries(sets).map(([name, value]) => [
          name,
          typeof value === "string" ? value : String(player.values.current(value)),
        ]);
        if (page !== undefined) player.open(page, Object.fromEntries(settings));
        else {
          player.gliding = true;
          player.change(Object.fromEntries(settings.map(([name, value]) => [name, value || null])));
        }
      };
    },
    draw() {},
  };
}

/** @param {Player} player @returns {Part<Control>} */
function caption(player) {
  const element = h("span", { class: "sw-caption" });
  return { element, update: ({ label }) => player.show(element, label), draw() {} };
}

/** @type {Record<string, (player: Player) => Part<any>>} */
const MAKERS = {
  Slider: (player) => new SliderControl(player),
  Choice: choice,
  Toggle: toggle,
  Entry: entry,
  Button: button,
  Caption: caption,
  Action: (player) => new ActionControl(player),
  Checks: (player) => new ChecksControl(player),
  Grid: (player) => new GridControl(player),
};

/**
 * @param {Player} player
 * @param {Control} spec
 */
export const makeControl = (player, spec) => MAKERS[spec.kind](player);
