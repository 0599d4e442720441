// The keys that work anywhere on a page. `?` lists them.

/** @import { Player } from "./player.js" */

const TYPING = "textarea, select, dialog *, input:not([type=range], [type=checkbox], [type=radio], [type=file])";

/** @param {Player} player */
export function listenForKeys(player) {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const { playback } = player.stage;
    /** @param {string} selector */
    const outside = (selector) => !target.matches(`${TYPING}, ${selector}`);
    // A clicker must work wherever the last click left the focus.
    const clicker = player.presenting || outside("input, .sw-prose, .sw-blocks");
    /** @type {Record<string, [boolean, () => void]>} */
    const keys = {
      PageDown: [clicker, () => player.lesson.advance(1)],
      PageUp: [clicker, () => player.lesson.advance(-1)],
      " ": [outside("button, summary, input:not([type=range])"), () => playback?.toggle()],
      ArrowRight: [outside("input"), () => playback?.stepBy(1)],
      ArrowLeft: [outside("input"), () => playback?.stepBy(-1)],
      p: [!target.matches(TYPING), () => player.header.togglePresenting()],
      "?": [!target.matches(TYPING), () => player.header.showKeys()],
    };
    const [applies, act] = keys[event.key] ?? [false];
    if (!applies) return;
    event.preventDefault();
    act();
  });
  // A clicked button would keep the focus and take the next Space, which is meant for playback.
  player.root.addEventListener("click", (event) => {
    if (
      event.detail &&
      document.activeElement instanceof HTMLButtonElement &&
      !document.activeElement.matches(".sw-handle")
    )
      document.activeElement.blur();
  });
}
