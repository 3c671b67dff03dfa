/** Sockets and frames, below any one table. Unlike connection.js, this is for the page alone. */

/** @import { Json } from "./connection.js" */

/** @param {string} site */
export const dial = (site) => new WebSocket(`${site.replace(/^http/, "ws")}/ws`);

/** 128 random bits. `crypto.randomUUID` is missing on a plain http address. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An error frame: its `code`, its `message`, and the whole of it as `details`. */
export class Refusal extends Error {
  /** @param {Json} frame */
  constructor(frame) {
    super(frame.message);
    this.name = "Refusal";
    /** @type {string} */
    this.code = frame.code;
    this.details = frame;
  }
}

/**
 * Send one frame, such as `create`, on a socket of its own.
 * @param {string} site Such as `http://localhost:8765`.
 * @param {Json} frame
 * @returns {Promise<Json>}
 */
export function askOnce(site, frame) {
  return new Promise((resolve, reject) => {
    const socket = dial(site);
    const message = "The server cannot be reached. Try again.";
    socket.onopen = () => socket.send(JSON.stringify({ id: "once", ...frame }));
    socket.onclose = () => reject(new Refusal({ code: "unavailable", message }));
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.id !== "once" && reply.type !== "error") return;
      if (reply.type === "error") reject(new Refusal(reply));
      else resolve(reply);
      socket.close();
    };
  });
}
