// The form that asks for the token.
import {setToken} from './api.js';
import {find, setText} from './dom.js';

const form = find('sign-in');
const field = /** @type {HTMLInputElement} */ (find('token'));

export const WRONG_TOKEN = 'That is not this server’s token.';

/**
 * @param {string} complaint about the last one
 * @param {() => void} proceed
 */
export function askForToken(complaint, proceed) {
  setToken('');
  setText(find('token-error'), complaint);
  form.hidden = false;
  field.focus();
  form.onsubmit = event => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = '';
    // A header cannot carry anything else, so the server could not even be asked.
    if (!/^[ -~]+$/.test(text)) {
      setText(find('token-error'), WRONG_TOKEN);
      return;
    }
    setToken(text);
    form.hidden = true;
    proceed();
  };
}
