// The pages of `riposte-bots report` and `compare` in a real browser, from records made up here.
// Usage: node test_report.mjs PROGRAM_FOLDER
import assert from 'node:assert/strict';
import {after, afterEach, before, describe, it} from 'node:test';
import {Tab} from './chromium.mjs';
import {Lab} from './lab.mjs';

const HOSTILE = ['</title><script>alert(1)</script>', '"><img src=x onerror=alert(1)> $ %s &lt;',
  `</svg>'${'W'.repeat(120)}`];
const GAP = 'Snapshot gap (ms)';

let lab;
let tab;

// Each value must be the least of a bucket.
function gaps(counts) {
  const pairs = Object.entries(counts).map(([value, count]) => [Number(value), count]);
  return {snapshot_gap_ms: {
    sum: pairs.reduce((sum, [value, count]) => sum + value * count, 0),
    min: pairs[0][0],
    max: pairs[pairs.length - 1][0],
    buckets: pairs.map(pair => pair.join(':')).join(' '),
  }};
}

// Twenty seconds in which two players join each second. Gaps are 32.768 ms, but for one second.
function recordWith(slowGap) {
  const stage = (name, start, counts, more) => ({name, start_ms: start, end_ms: start + 10000,
    late_shards: 0, counts: {joined: 20}, histograms: gaps(counts), ...more});
  return JSON.stringify({
    format: 'riposte-load-report', version: 1, merged: false,
    plan: {name: HOSTILE[0], digest: '0123456789abcdef', shards: 1},
    kinds: {light: 40}, behaviours: {[HOSTILE[1]]: 40}, links: {},
    thresholds: ['snapshot_gap_ms.p99 <= 50 in ramp', `dropped == 0 in ${HOSTILE[1]}`],
    shards: [{index: 0, began_at: 1800000000, interrupted: false, late: true}],
    stages: [stage('ramp', 0, {32768: 1000}),
      stage(HOSTILE[1], 10000, {32768: 900, [slowGap]: 100},
        {late_shards: 1, counts: {joined: 20, dropped: 3}, troubles: {[HOSTILE[2]]: 3}})],
    steps: [],
    timeline: Array.from({length: 20}, (_, second) => ({players: 2 * second, counts: {joined: 2},
      histograms: gaps({[second === 15 ? slowGap : 32768]: 100})})),
    servers: [{name: HOSTILE[2], started_at: 0, shard: 0, readings: []}],
  });
}

async function show(page, title) {
  await tab.go(`file://${lab.folder}/${page}`);
  await tab.see('h1', title);
  await tab.see('summary', 'ramp');
}

// The corners of a line as they are drawn, read off against the labels of its axes.
function plotted(title, line) {
  return tab.run((wantedTitle, selector) => {
    const plot = document.querySelector(`svg[aria-label="${wantedTitle}"]`);
    const onScreen = (element, x, y) => new DOMPoint(x, y).matrixTransform(element.getScreenCTM());
    const scaleOf = axis => {
      const [zero, next] = [...plot.querySelectorAll(`text.${axis}`)];
      const at = label => onScreen(label, label.x.baseVal[0].value, label.y.baseVal[0].value)[axis];
      return pixel => (pixel - at(zero)) / (at(next) - at(zero)) * parseFloat(next.textContent);
    };
    const path = plot.querySelector(selector);
    return [...path.getAttribute('d').matchAll(/[ML]([\d.]+) ([\d.]+)/g)]
      .map(([, x, y]) => onScreen(path, x, y))
      .map(({x, y}) => [scaleOf('x')(x), scaleOf('y')(y)].map(each => Math.round(each * 10) / 10));
  }, title, line);
}

function emulate(media, scheme) {
  return tab.send('Emulation.setEmulatedMedia',
    {media, features: [{name: 'prefers-color-scheme', value: scheme}]});
}

// The page's luminance, and the least contrast of any text with it, as WCAG defines them.
function lighting() {
  return tab.run(() => {
    const luminanceOf = colour => colour.match(/\d+/g).slice(0, 3).map(each => each / 255)
      .map(each => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4))
      .reduce((sum, each, index) => sum + each * [0.2126, 0.7152, 0.0722][index], 0);
    const page = luminanceOf(getComputedStyle(document.documentElement).backgroundColor);
    const contrasts = [...document.querySelectorAll('h1, p, li, th, td, span, text')]
      .map(each => luminanceOf(getComputedStyle(each)[each.tagName === 'text' ? 'fill' : 'color']))
      .map(ink => (Math.max(ink, page) + 0.05) / (Math.min(ink, page) + 0.05));
    return {page, contrast: Math.min(...contrasts)};
  });
}

function overflowing(selector) {
  return tab.run(wanted => [...document.querySelectorAll(wanted)]
    .filter(element => element.scrollWidth > element.clientWidth)
    .map(element => element.innerText.slice(0, 60)), selector);
}

function testContent() {
  it('gives the verdict, the figures and the warning', async () => {
    await show('a.html', 'Load test');
    assert.deepEqual(await tab.texts('#verdict.bad'), ['Failed: 1 of 2 thresholds kept.']);
    await tab.see('#notes .doubtful', 'The tool, not the server, was the limit');
    await tab.see('[aria-label="The whole run"] tr', `${GAP}\t2,000\t34.4\t32.8\t33\t33\t65.5\t`);
  });

  it('draws lines where the axes say that their values are', async () => {
    const players = Array.from({length: 20}, (_, second) => [second + 0.5, 2 * second]);
    assert.deepEqual(await plotted('Players', 'path'), players);
    assert.deepEqual((await plotted(GAP, 'path.second')).slice(14, 17),
      [[14.5, 32.8], [15.5, 65.5], [16.5, 32.8]]);
    assert.deepEqual(await plotted(GAP, 'path.limit'), [[0, 50], [10, 50]]);
  });

  it('shows what users wrote as text', async () => {
    assert.equal(await tab.run(() => document.title), `Load test: ${HOSTILE[0]}`);
    await tab.see('#notes li', `Behaviours: 40 ${HOSTILE[1]}.`);
    await tab.see('[aria-label="Troubles"] tr', `${HOSTILE[1]}\t3\t${HOSTILE[2]}`);
    assert.equal(await tab.run(() => document.querySelector('.band.late text').textContent),
      HOSTILE[1]);
    assert.equal(await tab.run(() => document.querySelectorAll('script, img').length), 0);
  });

  it('sets two runs on the same axes', async () => {
    await show('both.html', 'compared');
    await tab.see('[aria-label="The whole run"] tr', `${GAP}\t33\t33\tsame\t65.5\t131\t+100.0%`);
    assert.deepEqual((await plotted(GAP, 'path.first'))[15], [15.5, 65.5]);
    assert.deepEqual((await plotted(GAP, 'path.second'))[15], [15.5, 131.1]);
  });
}

function testLooks() {
  it('is legible in light and in dark', async () => {
    await show('a.html', 'Load test');
    for (const scheme of ['light', 'dark']) {
      await emulate('screen', scheme);
      const {page, contrast} = await lighting();
      assert.equal(page > 0.5, scheme === 'light');
      assert.ok(contrast >= 4.5, `${scheme}: ${contrast}`);
    }
  });

  it('fits a phone without shrinking its text', async () => {
    await tab.resize(340, 700);
    assert.deepEqual(await overflowing('html, figure'), []);
    assert.ok((await tab.boxOf('.plot text.x')).height >= 11);
    assert.ok((await tab.boxOf('.plot > svg')).width > 200);
  });

  it('prints dark on white, with no table cut off', async () => {
    await tab.resize(700, 1000);
    await emulate('print', 'dark');
    const {page, contrast} = await lighting();
    assert.ok(page > 0.99 && contrast >= 4.5);
    assert.deepEqual(await overflowing('html, .table'), []);
  });
}

describe('the load report', () => {
  before(async () => {
    lab = new Lab(process.argv[2]);
    lab.write('a.json', recordWith(65536));
    lab.write('b.json', recordWith(131072));
    for (const [status, ...words] of [[1, 'report', 'a.json', '--html', 'a.html'],
      [0, 'compare', 'a.json', 'b.json', '--html', 'both.html']]) {
      const child = lab.start('riposte-bots', words);
      assert.equal((await child.ending)[0], status, child.output);
    }
    tab = await Tab.open(`${lab.folder}/profile`);
  });

  afterEach(() => {
    assert.deepEqual(tab.complaints, []);
    assert.deepEqual(tab.requestedUrls.filter(url => !/^file:.*\/(a|both)\.html$/.test(url)), []);
  });

  after(async () => {
    await tab.close();
    await lab.close();
  });

  testContent();
  testLooks();
});
