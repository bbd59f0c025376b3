// Puts Python's HTML into the page without disturbing what the reader is doing.
import { Idiomorph } from "./idiomorph.js";

const VALUE_ATTRIBUTES = new Set(["value", "checked", "selected"]);

/**
 * `edited` holds controls whose value may differ from their HTML. Those that `isHeld` keep the
 * reader's value. Folds keep their state unless `unfold` is set.
 */
export function morph(body, html, { edited, isHeld, unfold }) {
  const held = new Set([...edited].filter(isHeld));
  Idiomorph.morph(body, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, fresh) {
        return !old.isEqualNode(fresh) || [...edited].some((control) => old.contains(control));
      },
      beforeAttributeUpdated(name, element, change) {
        if (name === "open") return unfold && change === "update";
        return !(VALUE_ATTRIBUTES.has(name) && held.has(element.closest("[data-key]")));
      },
    },
  });
  for (const control of edited) {
    if (!held.has(control) || !control.isConnected) edited.delete(control);
  }
}
