/** The websocket: it rejoins by itself, keeps the view current and resends what is unanswered. */

/** 128 random bits. `crypto.randomUUID` is missing on a plain http address. */
export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Refusal extends Error {
  /** @param {{code: string, message: string}} frame */
  constructor(frame) {
    super(frame.message);
    this.code = frame.code;
  }
}

const dial = () => new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
const passing = (frame) => ["unavailable", "rate_limited"].includes(frame.code) && !frame.seq;
const MESSAGE_TOO_BIG = 1009;

/** Send one frame on a connection of its own. @param {object} frame @returns {Promise<any>} */
export function askOnce(frame) {
  return new Promise((resolve, reject) => {
    const socket = dial();
    socket.onopen = () => socket.send(JSON.stringify({ id: "once", ...frame }));
    socket.onclose = () => reject(new Error("The server cannot be reached. Try again."));
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "error") reject(new Refusal(reply));
      else resolve(reply);
      socket.close();
    };
  });
}

function applyPatch(view, patch) {
  for (const { op, path, value } of patch) {
    const keys = path.split("/").slice(1).map((k) => k.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = keys.pop();
    const parent = keys.reduce((node, key) => node[key], view);
    if (op === "remove") delete parent[last];
    else parent[last] = value;
  }
}

/** Fires `welcome`, `update`, `presence` and `error` with their frames as `detail`, and `lost`. */
export class Connection extends EventTarget {
  view;
  /** @type {string[]} */
  online = [];
  #join;
  /** The joined socket, if there is one. @type {WebSocket | null} */
  #socket = null;
  #unanswered = new Map();
  #failures = 0;

  /** @param {{table: string, token: string}} join */
  constructor(join) {
    super();
    this.#join = { type: "join", id: "join", key: randomId(), ...join };
    this.#open();
  }

  /** @param {string} move @param {object} args @param {object} [extras] */
  play(move, args, extras = {}) {
    const { commitment } = this.view.table;
    return this.#request({ type: "command", move, args, commitment, ...extras });
  }

  /** @param {string} what @param {object} [args] */
  async query(what, args = {}) {
    return (await this.#request({ type: "query", what, args })).data;
  }

  #request(frame) {
    const id = randomId();
    const text = JSON.stringify({ ...frame, id });
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { text, resolve, reject });
      this.#socket?.send(text);
    });
  }

  #open() {
    const socket = dial();
    let turnedAway = false;
    socket.onopen = () => socket.send(JSON.stringify(this.#join));
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.id !== "join") return this.#hear(frame);
      if (frame.type === "welcome") return this.#welcome(socket, frame);
      turnedAway = !passing(frame);
      if (turnedAway) this.#fire("error", frame);
      socket.close();
    };
    socket.onclose = ({ code }) => {
      this.#socket = null;
      if (code === MESSAGE_TOO_BIG) this.#giveUpOnLargest();
      if (turnedAway) return;
      this.#fire("lost");
      const wait = Math.min(5000, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
      setTimeout(() => this.#open(), wait);
    };
  }

  #welcome(socket, frame) {
    this.#socket = socket;
    this.#failures = 0;
    this.view = frame.view;
    this.online = frame.online;
    Object.assign(this.#join, { after: frame.seq, head: frame.head });
    for (const { text } of this.#unanswered.values()) socket.send(text);
    this.#fire("welcome", frame);
  }

  #hear(frame) {
    if (frame.type === "update") {
      applyPatch(this.view, frame.patch);
      Object.assign(this.#join, { after: frame.seq, head: frame.head });
      return this.#fire("update", frame);
    }
    if (frame.type === "presence") {
      this.online = frame.online;
      return this.#fire("presence", frame);
    }
    const request = this.#unanswered.get(frame.id);
    if (!request) return;
    if (frame.type === "error" && passing(frame)) {
      return setTimeout(() => this.#socket?.send(request.text), frame.retry_after_ms ?? 1000);
    }
    this.#unanswered.delete(frame.id);
    if (frame.type === "error") request.reject(new Refusal(frame));
    else request.resolve(frame);
  }

  /** Resending an oversized frame would close every later connection too. */
  #giveUpOnLargest() {
    const [largest] = [...this.#unanswered].sort(([, a], [, b]) => b.text.length - a.text.length);
    const message = "That is more than the server takes in one frame.";
    if (largest) this.#hear({ type: "error", id: largest[0], code: "too_large", message });
  }

  #fire(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
