// The form by which a player joins, and comes back to.
import {byId, inputById, setText} from './dom.js';
import {load} from './riposte/index.js';
import {Visit} from './visit.js';

/** @type {Visit | undefined} */
export let visit;

/**
 * @param {string} text
 * @param {{isBusy?: boolean, isFailure?: boolean, fraction?: number}} state
 */
function showDoor(text, {isBusy = false, isFailure = false, fraction = 0} = {}) {
  byId('door').hidden = false;
  inputById('join').disabled = isBusy;
  byId('progress').hidden = !isBusy;
  byId('progress').setAttribute('value', String(fraction));
  byId('status').classList.toggle('failure', isFailure);
  setText(byId('status'), text);
}

/** @param {import('./riposte/index.js').Riposte} riposte */
function join(riposte) {
  const token = inputById('token').value.trim();
  inputById('token').value = ''; // it is good for one try
  const client = riposte.createClient({name: inputById('name').value.trim() || undefined});
  try {
    client.join({url: inputById('server').value.trim(), token});
  } catch (error) {
    client.destroy();
    throw error;
  }
  visit = new Visit(client, {
    onProgress: (text, fraction) => showDoor(text, {isBusy: true, fraction}),
    onPlaying: () => {
      byId('door').hidden = true;
    },
    onEnd: (text, isFailure) => {
      visit = undefined;
      showDoor(text, {isFailure});
    },
  });
}

// A link may fill in the form: #server=…&name=…&token=…
function readLink() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const id of ['server', 'name', 'token']) {
    inputById(id).value = given.get(id) || inputById(id).value;
  }
  given.delete('token');
  history.replaceState(null, '', `#${given}`);
}

/** @param {import('./riposte/index.js').Riposte} riposte */
function openDoor(riposte) {
  byId('door').addEventListener('submit', event => {
    event.preventDefault();
    try {
      join(riposte);
    } catch (error) {
      showDoor(`Cannot join: ${/** @type {Error} */ (error).message}`, {isFailure: true});
    }
  });
  byId('leave').addEventListener('click', () => visit && visit.leave());
  addEventListener('pagehide', () => visit && visit.leave());
  showDoor('');
  byId('join').focus();
}

readLink();
addEventListener('hashchange', readLink);
load().then(openDoor, error => {
  byId('status').classList.add('failure');
  setText(byId('status'), `The game cannot start in this browser: ${error.message}`);
});
