// Asks again and again, never twice at once, and not while the tab is hidden.
import {ApiError} from './api.js';

/**
 * @template Answer
 * @param {number} periodMs
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => void} show
 * @param {(error: ApiError) => void} fail
 * @returns {() => void} stops it; an answer that is on its way is then dropped
 */
export function poll(periodMs, ask, show, fail) {
  let isStopped = false;

  async function askOnce() {
    try {
      const answer = await ask();
      if (!isStopped) {
        show(answer);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) {
        throw error;
      }
      if (!isStopped) {
        fail(error);
      }
    }
  }

  async function repeat() {
    if (isStopped) {
      return;
    }
    const dueAt = performance.now() + periodMs;
    try {
      if (!document.hidden) {
        await askOnce();
      }
    } finally {
      setTimeout(repeat, Math.max(dueAt - performance.now(), periodMs / 4));
    }
  }

  repeat();
  return () => {
    isStopped = true;
  };
}
