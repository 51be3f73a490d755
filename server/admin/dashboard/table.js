// A table whose rows are updated in place.
import {element, reconcile, setText} from './dom.js';

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string} text
 * @property {boolean} [isNumber]
 * @property {(row: Row) => void} [activate] makes each cell that has text a button
 * @property {(cell: HTMLElement, row: Row) => void} [decorate]
 */

/** @template Row */
export class Table {
  /**
   * @param {HTMLElement} parent
   * @param {Column<Row>[]} columns
   * @param {string} emptyText
   * @param {(row: Row, index: number) => string | number} keyOf
   */
  constructor(parent, columns, emptyText, keyOf = (_row, index) => index) {
    this.columns = columns;
    this.keyOf = keyOf;
    this.body = element('tbody');
    const titles = columns.map(column => element('th', classOf(column), column.title));
    const head = element('thead', '', element('tr', '', ...titles));
    this.table = element('div', 'scroller', element('table', '', head, this.body));
    this.emptyNote = element('p', 'quiet', emptyText);
    parent.append(this.table, this.emptyNote);
  }

  /** @param {Row[]} rows */
  show(rows) {
    this.table.hidden = rows.length === 0;
    this.emptyNote.hidden = rows.length > 0;
    reconcile(this.body, rows, this.keyOf,
      () => element('tr', '', ...this.columns.map(createCell)),
      (line, row) => this.columns.forEach((column, index) => {
        updateCell(/** @type {HTMLElement} */ (line.children[index]), column, row);
      }));
  }
}

/** @param {Column<any>} column */
function classOf(column) {
  return column.isNumber ? 'number' : '';
}

/** @param {Column<any>} column */
function createCell(column) {
  return element('td', classOf(column), element(column.activate ? 'button' : 'span', 'name'));
}

/**
 * @template Row
 * @param {HTMLElement} cell
 * @param {Column<Row>} column
 * @param {Row} row
 */
function updateCell(cell, {text, activate, decorate}, row) {
  const content = /** @type {HTMLElement} */ (cell.firstElementChild);
  setText(content, text(row));
  content.hidden = content.textContent === '';
  if (activate) {
    content.onclick = () => activate(row);
  }
  if (decorate) {
    decorate(cell, row);
  }
}
