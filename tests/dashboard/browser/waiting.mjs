import {setTimeout as sleep} from 'node:timers/promises';

const PATIENCE_MS = 30000;
const POLL_MS = 50;

// Returns the first result that is true. `explain` words the failure.
export async function until(attempt, explain = () => `never true: ${attempt}`) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await attempt();
    if (result) {
      return result;
    }
    await sleep(POLL_MS);
  }
  throw new Error(explain());
}
