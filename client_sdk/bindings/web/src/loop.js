// Keeps a client going. A hidden page gets no frames, and its timers may fire once a minute, but
// its sockets still give their messages at once. So those drive the updates then.

/**
 * @typedef {object} Frontend
 * @property {(event: import('./api.js').ClientEvent) => void} [onEvent] Also while it is hidden.
 * @property {(frameSeconds: number) => void} [onFrame] After the events, whenever the page draws.
 */

const FRAME_PATIENCE_MS = 40; // after which frames are taken to have stopped
const FRAMELESS_MS = 8; // the least time between updates without them

export class Loop {
  /**
   * @param {import('./client.js').Client} client
   * @param {Frontend} frontend
   */
  constructor(client, frontend) {
    this.client = client;
    this.frontend = frontend;
    this.isRunning = true;
    this.drawnAtMs = performance.now();
    this.updatedAtMs = this.drawnAtMs;
    this.timer = setInterval(() => this.nudge(), 2 * FRAMELESS_MS);
    if (typeof requestAnimationFrame === 'function') {
      requestAnimationFrame(() => this.frame());
    }
  }

  stop() {
    this.isRunning = false;
    clearInterval(this.timer);
  }

  nudge() {
    const nowMs = performance.now();
    if (nowMs - this.drawnAtMs > FRAME_PATIENCE_MS && nowMs - this.updatedAtMs > FRAMELESS_MS) {
      this.update(nowMs);
    }
  }

  /** @private */
  frame() {
    if (!this.isRunning) {
      return;
    }
    requestAnimationFrame(() => this.frame());
    const nowMs = performance.now();
    const frameSeconds = (nowMs - this.drawnAtMs) / 1000;
    this.drawnAtMs = nowMs;
    this.update(nowMs);
    if (this.isRunning && this.frontend.onFrame) {
      this.frontend.onFrame(frameSeconds);
    }
  }

  /**
   * @private
   * @param {number} nowMs
   */
  update(nowMs) {
    this.updatedAtMs = nowMs;
    try {
      this.client.update(nowMs / 1000);
    } finally {
      this.deliver(); // a client that has run out of memory still has its last event
    }
  }

  /** @private */
  deliver() {
    for (const event of this.client.events()) {
      if (this.frontend.onEvent) {
        this.frontend.onEvent(event);
      }
      if (!this.isRunning) {
        return;
      }
    }
  }
}
