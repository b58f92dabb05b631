/** A double tap on a button is one tap, whatever has come under the finger by the second. */

export const DOUBLE_TAP_MILLISECONDS = 500;
const FINGER_PIXELS = 40;

export function ignoreDoubleTaps() {
  /** @type {MouseEvent | null} */
  let last = null;
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail === 0) return; // A key or a script made it.
    if (last && isRepeat(last, event)) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else {
      // A tile is meant to be tapped twice, and a label passes its click on.
      const isAction = /** @type {Element} */ (event.target).closest(
        ":is(a, button).button, .played",
      );
      last = isAction ? event : null;
    }
  };
  addEventListener("click", onClick, { capture: true });
  for (const type of ["input", "keydown"]) {
    addEventListener(type, () => {
      last = null;
    });
  }
}

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isRepeat(first, second) {
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MILLISECONDS && apart < FINGER_PIXELS;
}
