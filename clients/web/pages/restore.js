/** Making a new table of a referee's export. */

import { el, redraw } from "../dom.js";
import { openDialog, submitting } from "../overlays.js";
import { errorLine, labelled } from "../parts.js";
import { restoreExport } from "../replay/export-reader.js";
import { remember, writeStored } from "../storage.js";
import { openTable } from "../table/page.js";
import { uploadProgress } from "../upload-progress.js";
import { Refusal, randomId } from "../wire.js";
import { hostKeyInput } from "./host-key.js";
import { takeSeat } from "./take-seat.js";

export function openRestore() {
  // The same key for every try, so that a lost reply makes no second table.
  const key = randomId();
  const file = el("input", { type: "file", required: true });
  const { hostKey, hostKeyField } = hostKeyInput();
  const progress = el("div", {});

  const onsubmit = submitting(async () => {
    const bytes = new Uint8Array((await file.files?.[0]?.arrayBuffer()) ?? new ArrayBuffer(0));
    const asked = { key, host_key: hostKey.value || null };
    const restoring = restoreExport(bytes, asked, (sent, size) =>
      redraw(progress, uploadProgress(sent, size)),
    );
    const { table, tokens } = await restoring.catch((error) => {
      redraw(progress);
      if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
      hostKeyField.hidden = false;
      throw new Error(
        hostKey.value ? "That host key is wrong." : "This server needs its host key.",
      );
    });
    writeStored("host-key", hostKey.value);
    const { referee, ...invites } = tokens;
    const token = await takeSeat({ table, token: referee, key });
    remember(token, { invites });
    history.pushState(null, "", location.href);
    openTable(table, token);
  });
  openDialog(
    "Restore a table",
    el(
      "form",
      { class: "stack", onsubmit },
      el(
        "p",
        {},
        "A referee's export becomes a new table here, with every seat and character. You return to the referee's seat, and send the players a new invite.",
      ),
      labelled("The referee's export", file),
      hostKeyField,
      progress,
      errorLine(),
      el("button", { class: "primary" }, "Restore it"),
    ),
  );
}
