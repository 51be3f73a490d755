// Asks the server for its sessions once a second, and decides what the page shows.
import {get, hasToken} from './api.js';
import {find, say, setText, showPhase} from './dom.js';
import {Figures} from './figures.js';
import {duration} from './format.js';
import {History} from './history.js';
import {shownSession} from './place.js';
import {poll} from './poller.js';
import {SessionList} from './session_list.js';
import {WRONG_TOKEN, askForToken} from './sign_in.js';
import {World} from './world.js';

/** @typedef {import('./types.js').Server} Server */
/** @typedef {import('./types.js').Session} Session */

const PERIOD_MS = 1000;
const UNAUTHORIZED = 401;

const rates = new History();
const figures = new Figures(rates);
const sessionList = new SessionList();
const world = new World();

/** @type {Session[] | null} */
let sessions = null;
let stopPolling = () => {};

function showPlace() {
  if (sessions === null) {
    return;
  }
  const name = shownSession();
  const session = sessions.find(each => each.name === name);
  sessionList.show(sessions, name);
  if (name === null) {
    figures.showAll(sessions);
  } else if (session) {
    figures.showOne(session);
  } else {
    figures.showMissing(name);
  }
  world.watch(session && session.phase !== 'empty' ? name : null);
}

/** @param {boolean} isSignedIn */
function showWorkspace(isSignedIn) {
  for (const id of ['workspace', 'sign-out', 'server-facts']) {
    find(id).hidden = !isSignedIn;
  }
}

/** @param {string} text */
function showTrouble(text) {
  say(find('trouble'), text);
  find('workspace').classList.toggle('stale', text !== '');
  world.isCutOff = text !== '';
}

// A stuck worker is asked nothing: each such request would hold one of the API's few threads.
async function fetchServer() {
  /** @type {Server} */
  const server = await get('v1/server');
  return {server, list: server.is_healthy ? await get('v1/sessions') : null};
}

/** @param {{server: Server, list: {sessions: Session[]} | null}} answers */
function showServer({server, list}) {
  setText(find('server-facts'),
    `${server.game.name} · version ${server.version} · up ${duration(server.uptime_seconds)}`);
  if (list === null) {
    showOutage('stuck', 'A worker of the server is stuck');
    return;
  }
  sessions = list.sessions;
  rates.add(server.uptime_seconds, sessions);
  showPhase(find('server-phase'), server.phase);
  showTrouble('');
  showWorkspace(true);
  showPlace();
}

/**
 * @param {string} phase
 * @param {string} cause
 */
function showOutage(phase, cause) {
  showPhase(find('server-phase'), phase);
  showTrouble(`${cause}. Trying again.${sessions ? ' What you see is out of date.' : ''}`);
}

/** @param {import('./api.js').ApiError} error */
function showFailure(error) {
  if (error.status === UNAUTHORIZED) {
    signOut(WRONG_TOKEN);
  } else {
    showOutage('unreachable', error.message);
  }
}

function begin() {
  stopPolling = poll(PERIOD_MS, fetchServer, showServer, showFailure);
}

/** @param {string} complaint */
function signOut(complaint) {
  stopPolling();
  sessions = null;
  world.watch(null);
  showTrouble('');
  showPhase(find('server-phase'), '');
  showWorkspace(false);
  askForToken(complaint, begin);
}

addEventListener('hashchange', showPlace);
find('sign-out').onclick = () => signOut('');
if (hasToken()) {
  begin();
} else {
  signOut('');
}
