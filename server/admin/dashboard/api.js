// Requests to the admin API. The token travels only in a header.

const TOKEN_KEY = 'riposte-token';
const TIMEOUT_MS = 5000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// A browser may be set to refuse storage. The token then lasts until the page is left.
/** @param {(storage: Storage) => string | null | void} use */
function withStorage(use) {
  try {
    return use(sessionStorage) || '';
  } catch (_refusal) {
    return '';
  }
}

let token = withStorage(storage => storage.getItem(TOKEN_KEY));

export function hasToken() {
  return token !== '';
}

/** @param {string} text empty to forget it */
export function setToken(text) {
  token = text;
  withStorage(storage => storage.setItem(TOKEN_KEY, text));
}

/**
 * @param {string} session
 * @param {string} rest
 */
export function sessionPath(session, rest) {
  return `v1/sessions/${encodeURIComponent(session)}/${rest}`;
}

/**
 * @param {string} path relative to the page, so that a proxy may put both in a folder
 * @returns {Promise<any>}
 */
export async function get(path) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  let response;
  let body;
  try {
    response = await fetch(path, {
      headers: {Authorization: `Bearer ${token}`},
      signal: timeout.signal,
    });
    body = await response.json();
  } catch (_failure) {
    throw new ApiError(0, 'The server does not answer');
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) {
    const cause = body.error ? body.error.message : response.statusText;
    throw new ApiError(response.status, `The server answers ${response.status}: ${cause}`);
  }
  return body;
}
