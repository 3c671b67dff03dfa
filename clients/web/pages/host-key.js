/** The field for the host key, which some servers want before they make a table. */

import { el } from "../dom.js";
import { labelled } from "../parts.js";
import { readStored } from "../storage.js";

/** The input, filled in from the address or an earlier visit, and its field, hidden until needed. */
export function hostKeyInput() {
  const given = new URLSearchParams(location.hash.slice(1)).get("host_key");
  const hostKey = el("input", { value: given ?? readStored("host-key"), autocomplete: "off" });
  const hostKeyField = labelled("Host key", hostKey, "The server printed it when it started.");
  hostKeyField.hidden = true;
  return { hostKey, hostKeyField };
}
