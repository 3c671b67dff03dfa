/** What lies over the page: dialogs, passing notes, and announcements for screen readers. */

import { el } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Children } from "./dom.js" */

/**
 * Open a modal dialog, which is a sheet from the bottom on a phone. Closing removes it.
 * @param {string} title
 * @param {Children} children
 */
export function openDialog(title, ...children) {
  const close = () => dialog.close();
  // Safari has no `closedby`. A drag that only ends outside, as in selecting text, is no tap there.
  let beganOutside = false;
  const onpointerdown = (/** @type {PointerEvent} */ event) => {
    beganOutside = isOutside(dialog, event);
  };
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (beganOutside && isOutside(dialog, event)) close();
  };
  const dialog = el(
    "dialog",
    { "aria-label": title, onpointerdown, onclick, onclose: () => dialog.remove() },
    el(
      "div",
      { class: "dialog-head" },
      el("h2", {}, title),
      el("button", { class: "quiet", "aria-label": "Close", onclick: close }, icon("close")),
    ),
    el("div", { class: "dialog-body stack" }, children),
  );
  document.body.append(dialog);
  dialog.showModal();
  focusFirstField(dialog);
  return dialog;
}

/** @param {HTMLElement} dialog @param {MouseEvent} event */
function isOutside(dialog, { target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  return target === dialog && (x < left || x > right || y < top || y > bottom);
}

/** Focus a dialog's first field, but not on a touch screen, whose keyboard would hide the
 * dialog.
 * @param {HTMLElement} dialog */
export function focusFirstField(dialog) {
  const field = dialog.querySelector("input:is(:required, [type=search]), textarea:required");
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  if (matchMedia("(pointer: coarse)").matches) return;
  field.focus();
  field.select();
}

const toasts = el("div", { class: "toasts", popover: "manual" });
const voice = el("div", { class: "unseen", "aria-live": "polite", id: "announcements" });
document.body.append(toasts, voice);

/** Show a note for a few seconds, in place of the last one. @param {Children} children */
export function toast(...children) {
  showToast(el("div", { class: "toast" }, children), 6000);
}

/** Show what went wrong. @param {unknown} error */
export function complain(error) {
  showToast(el("div", { class: "toast bad", role: "alert" }, messageOf(error)), 10_000);
}

/** @param {HTMLElement} note @param {number} stay */
function showToast(note, stay) {
  note.onclick = () => note.remove();
  toasts.replaceChildren(note);
  // Showing it afresh puts it above any dialog. Safari 16 has no popovers.
  toasts.togglePopover?.(false);
  toasts.togglePopover?.(true);
  setTimeout(() => note.remove(), stay);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Have a screen reader say something, when it has finished what it is saying. @param {string} text */
export function announce(text) {
  voice.append(el("p", {}, text));
  while (voice.children.length > 10) voice.firstElementChild?.remove();
}

/**
 * A form's `onsubmit`. It runs `action` once at a time, and shows a failure in the form's `.error`.
 * What was typed stays as it is.
 * @param {(form: HTMLFormElement, submitter: HTMLElement | null) => Promise<unknown>} action
 */
export function submitting(action) {
  return async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    if (busy.has(form)) return;
    busy.add(form);
    form.ariaBusy = "true";
    const place = form.querySelector(".error");
    place?.replaceChildren();
    try {
      await action(form, event.submitter);
    } catch (error) {
      if (place?.isConnected) place.replaceChildren(messageOf(error));
      else complain(error);
      place?.scrollIntoView({ block: "nearest" });
    }
    busy.delete(form);
    form.ariaBusy = null;
  };
}

/** @type {WeakSet<HTMLFormElement>} */
const busy = new WeakSet();
