// Building the page. Text only ever gets in as text, so a name cannot become markup.

/** @param {string} id */
export function find(id) {
  const found = document.getElementById(id);
  if (found === null) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className = '', ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * Leaves the same text alone, so that a selection lasts and a screen reader does not repeat it.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) {
    target.textContent = text;
  }
}

/**
 * Hides the element while it has nothing to say.
 * @param {HTMLElement} target
 * @param {string} text
 */
export function say(target, text) {
  setText(target, text);
  target.hidden = text === '';
}

/**
 * @param {HTMLElement} badge
 * @param {string} phase
 */
export function showPhase(badge, phase) {
  say(badge, phase.replace(/_/g, ' '));
  badge.dataset.phase = phase;
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element('span', 'swatch');
  made.style.background = colour;
  return made;
}

/**
 * Gives the parent a child for each item. Those of items that stay are kept, and so is the focus.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string | number} keyOf
 * @param {(item: Item) => HTMLElement} create
 * @param {(child: HTMLElement, item: Item) => void} update
 */
export function reconcile(parent, items, keyOf, create, update) {
  const focused = document.activeElement;
  const keys = items.map((item, index) => String(keyOf(item, index)));
  const wanted = new Set(keys);
  /** @type {Map<string | undefined, HTMLElement>} */
  const kept = new Map();
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    if (wanted.has(String(child.dataset.key))) {
      kept.set(child.dataset.key, child);
    } else {
      child.remove();
    }
  }
  let next = parent.firstElementChild;
  items.forEach((item, index) => {
    const child = kept.get(keys[index]) || create(item);
    child.dataset.key = keys[index];
    update(child, item);
    if (child === next) {
      next = child.nextElementSibling;
    } else {
      parent.insertBefore(child, next);
    }
  });
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({preventScroll: true});
  }
}
