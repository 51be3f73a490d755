// Which session is shown is kept after the # of the URL, so links and the back button work.

/** @param {string} session */
export function linkTo(session) {
  return `#session=${encodeURIComponent(session)}`;
}

/** Null for all of them. */
export function shownSession() {
  return new URLSearchParams(location.hash.slice(1)).get('session') || null;
}
