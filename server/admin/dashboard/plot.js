// A line chart of the latest samples.
import {element, setText, swatch} from './dom.js';
import * as format from './format.js';
import {KEPT_SECONDS} from './history.js';

/** @typedef {import('./history.js').Sample} Sample */
/** @typedef {{title: string, colour: string, value: (sample: Sample) => number}} Series */

const HEIGHT = 150;
const MARGIN = {left: 46, right: 16, top: 8, bottom: 22};
const TIME_STEP_SECONDS = 30;
const LONGEST_JOINED_SECONDS = 5;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} text
 */
function shape(tag, attributes, text = '') {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.textContent = text;
  return made;
}

export class Plot {
  /**
   * @param {HTMLElement} card
   * @param {string} title
   * @param {string} unit
   */
  constructor(card, title, unit) {
    this.unit = unit;
    this.legend = element('ul', 'legend');
    this.heading = element('h2');
    setText(this.heading, `${title}, ${unit}`);
    this.chart = shape('svg', {height: HEIGHT, role: 'img', 'aria-label': `${title} over time`});
    const frame = element('div', '', this.chart);
    card.append(element('div', 'heading', this.heading, this.legend), frame);
    /** @type {Series[]} */
    this.series = [];
    /** @type {Sample[]} */
    this.samples = [];
    this.now = 0;
    this.top = 1;
    this.width = 0;
    new ResizeObserver(() => {
      this.width = frame.clientWidth;
      this.draw();
    }).observe(frame);
  }

  /**
   * @param {Series[]} series
   * @param {Sample[]} samples
   * @param {number} now on the samples' clock
   */
  show(series, samples, now) {
    this.series = series;
    this.samples = samples;
    this.now = now;
    const latest = samples.find(sample => sample.time === now);
    this.legend.replaceChildren(...series.map(({title, colour, value}) => {
      const figure = format.quantity(latest ? value(latest) : null, this.unit);
      return element('li', '', swatch(colour), `${title} `, element('b', '', figure));
    }));
    this.draw();
  }

  draw() {
    const values = this.series.flatMap(({value}) => this.samples.map(value));
    const highest = Math.max(0, ...values.filter(Number.isFinite)) || 1;
    const step = format.roundStep(highest / 4);
    const stepCount = Math.ceil(highest / step);
    this.top = stepCount * step;
    this.chart.replaceChildren();
    this.drawValueAxis(step, stepCount);
    this.drawTimeAxis();
    for (const series of this.series) {
      this.chart.append(shape('path', {d: this.pathOf(series), stroke: series.colour}));
    }
  }

  /** @param {number} age in seconds */
  xOf(age) {
    const span = Math.max(this.width - MARGIN.left - MARGIN.right, 0);
    return MARGIN.left + span * (1 - age / KEPT_SECONDS);
  }

  /** @param {number} value */
  yOf(value) {
    return MARGIN.top + (HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - value / this.top);
  }

  /**
   * @param {number} step
   * @param {number} stepCount
   */
  drawValueAxis(step, stepCount) {
    for (let index = 0; index <= stepCount; index++) {
      const y = this.yOf(index * step);
      this.chart.append(
        shape('line', {x1: MARGIN.left, x2: this.xOf(0), y1: y, y2: y}),
        shape('text', {x: MARGIN.left - 8, y: y + 4, 'text-anchor': 'end'},
          format.number(index * step)));
    }
  }

  drawTimeAxis() {
    for (let age = 0; age <= KEPT_SECONDS; age += TIME_STEP_SECONDS) {
      this.chart.append(shape('text', {x: this.xOf(age), y: HEIGHT - 4, 'text-anchor': 'middle'},
        age === 0 ? 'now' : `−${age} s`));
    }
  }

  /**
   * The line has a gap wherever nothing was measured.
   * @param {Series} series
   */
  pathOf({value}) {
    let path = '';
    let lastTime = -Infinity;
    for (const sample of this.samples.filter(each => Number.isFinite(value(each)))) {
      const place = `${this.xOf(this.now - sample.time)} ${this.yOf(value(sample))}`;
      path += sample.time - lastTime > LONGEST_JOINED_SECONDS ? `M${place}h0` : `L${place}`;
      lastTime = sample.time;
    }
    return path;
  }
}
