// Turns the sessions' running totals into rates, and remembers the latest.

/** @typedef {import('./types.js').Session} Session */
/** @typedef {import('./types.js').Totals} Totals */

/**
 * What happened since the sample before. A tick time is NaN if there were no ticks.
 * @typedef {object} Sample
 * @property {number} time the server's uptime
 * @property {number} tickMs the mean
 * @property {number} slowestTickMs the highest mean of any one session
 * @property {number} cores that the ticks kept busy
 * @property {number} sentRate in kilobytes a second, as is the next
 * @property {number} receivedRate
 */

export const KEPT_SECONDS = 120;

/**
 * @param {Totals} later
 * @param {Totals} earlier
 * @returns {Totals}
 */
function growthOf(later, earlier) {
  return {
    ticks: later.ticks - earlier.ticks,
    tick_seconds: later.tick_seconds - earlier.tick_seconds,
    bytes_sent: later.bytes_sent - earlier.bytes_sent,
    bytes_received: later.bytes_received - earlier.bytes_received,
  };
}

/**
 * @param {Totals[]} growths
 * @param {number} time
 * @param {number} seconds in which they grew
 * @returns {Sample}
 */
function sampleOf(growths, time, seconds) {
  /** @param {keyof Totals} key */
  const sum = key => growths.reduce((total, growth) => total + growth[key], 0);
  const means = growths.map(growth => 1000 * growth.tick_seconds / growth.ticks);
  return {
    time,
    tickMs: 1000 * sum('tick_seconds') / sum('ticks'),
    slowestTickMs: means.length > 0 ? Math.max(...means) : NaN,
    cores: sum('tick_seconds') / seconds,
    sentRate: sum('bytes_sent') / seconds / 1000,
    receivedRate: sum('bytes_received') / seconds / 1000,
  };
}

export class History {
  constructor() {
    this.time = Infinity;
    /** @type {Map<string, Totals>} */
    this.totals = new Map();
    /** @type {Sample[]} */
    this.overall = [];
    /** @type {Map<string, Sample[]>} */
    this.bySession = new Map();
  }

  /**
   * @param {number} time the server's uptime
   * @param {Session[]} sessions
   */
  add(time, sessions) {
    if (time > this.time) {
      this.sample(time, sessions);
    } else {
      // The first answer of a server, which may have been restarted.
      this.overall = [];
      this.bySession.clear();
    }
    this.time = time;
    this.totals = new Map(sessions.map(session => [session.name, session.totals]));
    this.forgetOld();
  }

  /**
   * @param {number} time
   * @param {Session[]} sessions
   */
  sample(time, sessions) {
    const seconds = time - this.time;
    const growths = [];
    for (const {name, totals} of sessions) {
      const growth = growthOf(totals, this.totals.get(name) || totals);
      // Totals fall when a new session takes the name of an old one.
      if (growth.ticks > 0 && Object.values(growth).every(amount => amount >= 0)) {
        growths.push(growth);
        this.bySession.set(name, [...this.samplesOf(name), sampleOf([growth], time, seconds)]);
      }
    }
    this.overall.push(sampleOf(growths, time, seconds));
  }

  forgetOld() {
    /** @param {Sample} sample */
    const isRecent = sample => this.time - sample.time <= KEPT_SECONDS;
    this.overall = this.overall.filter(isRecent);
    for (const [name, samples] of this.bySession) {
      if (samples.some(isRecent)) {
        this.bySession.set(name, samples.filter(isRecent));
      } else {
        this.bySession.delete(name);
      }
    }
  }

  /** @param {string | null} name null for all sessions together */
  samplesOf(name) {
    return name === null ? this.overall : this.bySession.get(name) || [];
  }

  /**
   * @param {string | null} name
   * @returns {Sample}
   */
  latestOf(name) {
    const samples = this.samplesOf(name);
    const last = samples[samples.length - 1];
    return last && last.time === this.time ? last : sampleOf([], this.time, NaN);
  }
}
