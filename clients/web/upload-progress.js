/** Shows how far an upload has got. */

import { el } from "./dom.js";

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @param {number} sent @param {number} size */
export function uploadProgress(sent, size) {
  return el(
    "div",
    { class: "stack" },
    // The bar tells a screen reader, which would otherwise read out every step.
    el("small", { "aria-hidden": "true" }, `Sent ${megabytes(sent)} of ${megabytes(size)} MB`),
    el("progress", { value: sent, max: size, "aria-label": "Sending" }),
  );
}
