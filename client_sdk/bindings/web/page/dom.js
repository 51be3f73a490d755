// Whatever comes from the server or another player reaches the document only as text.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} tag
 * @param {Array<Node | string>} children
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * "air_dash" is "Air dash".
 * @param {string} name
 */
export function titleOf(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/_/g, ' ');
}
