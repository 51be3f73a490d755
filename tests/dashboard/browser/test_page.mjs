// The dashboard in a real browser, against a real server and bots.
// Usage: node test_page.mjs PROGRAM_FOLDER
import assert from 'node:assert/strict';
import {after, afterEach, before, describe, it} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {Tab} from './chromium.mjs';
import {Lab} from './lab.mjs';
import {until} from './waiting.mjs';
import {HOSTILE_TEAM, LEVEL, POST, SLABS, YARD_METRES, slabAt, writeYard} from './yard.mjs';

const HOSTILE_NAMES = ['<img src=x onerror=alert(1)>', '</td><script>alert(1)</script>',
  '"\'&amp; ${x} {{y}}', '__proto__', 'W'.repeat(32), 'שלום 😀 名前'];

let lab;
let tab;

async function signIn(session) {
  await tab.go('about:blank');
  await tab.go(`${lab.origin}/${session ? `#session=${session}` : ''}`);
  await tab.see('#sign-in', 'Sign in');
  await tab.type(lab.token);
  await tab.press('Enter');
  await tab.see('#title', session || 'All sessions');
}

async function serveYard(...words) {
  writeYard(lab);
  await lab.serve(0, '--game', 'yard', ...words);
}

// Where a fitted map has a place of the yard, which is square and lies about the origin.
async function pixelOf({x, z}) {
  const box = await tab.boxOf('#map');
  const scale = 0.94 * Math.min(box.width, box.height) / YARD_METRES;
  return {x: box.x + box.width / 2 + x * scale, y: box.y + box.height / 2 + z * scale};
}

function colourAt(pixel) {
  return tab.run(({x, y}) => {
    const map = document.getElementById('map');
    const box = map.getBoundingClientRect();
    const [red, green, blue] = map.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1).data;
    return {red, green, blue};
  }, pixel);
}

// The post's team is the first, which is red; nothing else in the yard is.
function seePostAt(pixel) {
  return until(async () => {
    const {red, blue} = await colourAt(pixel);
    return red > blue + 20;
  }, () => `the post is not at ${JSON.stringify(pixel)}`);
}

async function watchYard() {
  await serveYard();
  lab.startBots('1');
  await signIn('1');
  await tab.see('#map-legend', HOSTILE_TEAM);
  await seePostAt(await pixelOf(POST));
}

async function asksForTheToken() {
  await serveYard();
  await tab.go(lab.origin);
  for (const wrong of ['not-the-token', 'jeton né 名']) {
    await tab.see('#sign-in', 'Sign in');
    await tab.type(wrong);
    await tab.press('Enter');
    await tab.see('#token-error', 'not this server’s token');
    assert.deepEqual(await tab.texts('#workspace'), []);
  }
  await signIn();
  await tab.see('#notice', `riposte-bots ${lab.address}`);
  await tab.go('about:blank');
  await tab.go(lab.origin);
  await tab.see('#title', 'All sessions');
  await tab.click('#sign-out');
  await signIn();
}

async function listsManySessions() {
  await serveYard('--sessions', 100, '--max-players', 10);
  lab.startBots('73', '--count', 2);
  await signIn();
  assert.equal((await tab.texts('#session-list a')).length, 100);
  await tab.see('#tiles', /Running\s+1 of 100/);
  await tab.see('#busiest td', /^73$/);
  await tab.see('#session-list a', /playing\s+2\/10/);
  await tab.press('/', ...'playing');
  assert.match((await tab.texts('#session-list a')).join(), /^73\s+playing\s+2\/10$/);
  await tab.press('ArrowDown', 'ArrowDown', 'Enter');
  await tab.see('#title', '73');
  await tab.press('/', 'z');
  await tab.see('#session-list-note', 'No session matches');
}

async function sentRateOf(session) {
  const read = async () => {
    const {totals} = await lab.call('GET', `/v1/sessions/${session}`);
    return {bytes: totals.bytes_sent, time: performance.now()};
  };
  const first = await read();
  await sleep(2000);
  const second = await read();
  return (second.bytes - first.bytes) / (second.time - first.time);
}

async function plotsAndListsPlayers() {
  await serveYard();
  lab.startBots('1', '--rtt', 200, '--loss', 20);
  await signIn('1');
  await tab.see('#players td.marked', /^[2-9]\d\d ms$/);
  await tab.see('#players td.marked', /^[1-5]\d\.\d %$/);
  const rate = await sentRateOf('1');
  const shown = parseFloat((await tab.texts('#traffic-plot .legend b'))[0]);
  assert.ok(shown > rate / 2 && shown < rate * 2, `${shown} kB/s is shown for ${rate}`);
  await tab.see('#tick-plot .legend', /mean\s+\d[\d.]* ms/);
  for (const plot of ['#tick-plot', '#traffic-plot']) {
    const chart = await tab.run(selector => ({
      labels: [...document.querySelectorAll(`${selector} text`)].map(text => text.textContent),
      line: document.querySelector(`${selector} path`).getAttribute('d'),
    }), plot);
    assert.ok(['0', '−120 s', 'now'].every(label => chart.labels.includes(label)));
    assert.match(chart.line, /^M[\d. ]+h0(L[\d. ]+)+$/);
  }
}

async function inspectsWhatIsClicked() {
  await watchYard();
  await tab.clickAt(await pixelOf(POST));
  await tab.see('#actor-facts', `at ${POST.x}.0, 0.0, ${POST.z}.0`);
  await tab.see('#tags li', 'State.Rooted');
  await tab.see('#attributes tr', /Speed\s+5\s+0\s+–/);
  await tab.see('#effects tr', /rooted\s+post #\d+\s+1\s+\d+\.\d s/);
  await tab.see('#running tr', /brood\s+\d+\.\d s/);
  await tab.see('#cooldowns tr', /brood\s+1 of 2\s+\d+\.\d s/);
  await tab.see('#refusals tr', /leap\s+blocked by the tag State\.Rooted\s+\d+/);
  await tab.clickAt(await pixelOf({x: -YARD_METRES / 2, z: YARD_METRES / 2}));
  await tab.see('#actor-name', 'No actor picked');
}

async function pansAndZooms() {
  await watchYard();
  const home = await pixelOf(POST);
  const middle = await pixelOf({x: 0, z: 0});
  await tab.mouse('mousePressed', middle);
  await tab.mouse('mouseMoved', {x: middle.x - 100, y: middle.y + 50}, {button: 'left'});
  await tab.mouse('mouseReleased', {x: middle.x - 100, y: middle.y + 50});
  await seePostAt({x: home.x - 100, y: home.y + 50});
  await tab.click('#zoom-fit');
  await seePostAt(home);
  await tab.mouse('mouseWheel', middle, {deltaX: 0, deltaY: 300});
  await seePostAt(await pixelOf({x: POST.x / 2, z: POST.z / 2}));

  await tab.run(() => document.getElementById('map').focus());
  await Promise.all([tab.press('0'), tab.press('ArrowLeft')]); // within one frame
  await seePostAt({x: home.x + 60, y: home.y});
  await tab.press('n');
  const first = await tab.see('#actor-facts', /#\d+/);
  await tab.press('n');
  await until(async () => !(await tab.texts('#actor-facts'))[0].startsWith(first.split(' · ')[0]));
  await tab.press('Escape');
  await tab.see('#actor-name', 'No actor picked');
}

async function keepsNamesAsText() {
  await serveYard();
  for (const name of HOSTILE_NAMES) {
    await lab.startNamedBot('1', name);
  }
  await signIn('1');
  await tab.see('#server-facts', '<b>yard</b>');
  await until(async () => (await tab.texts('#players td button')).length === HOSTILE_NAMES.length);
  const names = await tab.texts('#players td button');
  assert.deepEqual([...names].sort(), [...HOSTILE_NAMES].sort());
  for (const [index, name] of names.entries()) {
    await tab.click(`#players tr:nth-child(${index + 1}) button`);
    await tab.see('#actor-name', name);
  }
  await tab.resize(360, 700);
  assert.ok(await tab.run(() => document.documentElement.scrollWidth <= innerWidth));
  await tab.resize(1400, 900);
  await tab.go(`${lab.origin}/#session=${encodeURIComponent(HOSTILE_NAMES[0])}`);
  await tab.see('#title', HOSTILE_NAMES[0]);
  await tab.see('#notice', 'There is no session of this name');
  assert.equal(await tab.run(() => document.querySelector('#workspace img, body script')), null);
  assert.deepEqual(tab.complaints, []);
  await assert.rejects(tab.run(() => new DOMParser().parseFromString('<b>', 'text/html')),
    /TrustedHTML/);
  await until(() => tab.complaints.splice(0).length > 0);
}

async function followsAPlayerToItsNextBody() {
  await watchYard();
  await tab.see('#players td button', 'bot');
  await tab.click('#players td button');
  const [body] = /walker #\d+/.exec(await tab.see('#actor-facts', /walker #\d+/));
  await lab.call('POST', '/v1/sessions/1/end-match');
  await tab.see('#actor-facts', new RegExp(`^(?!${body} )walker #\\d+`));
}

async function isSlabAt(place) {
  const {red, green} = await colourAt(await pixelOf(place));
  return green > red + 50;
}

// The post's blast takes the nearer of two slabs, which the level's own outline still has.
async function drawsWhatIsLeftOfStructures() {
  await watchYard();
  await until(() => isSlabAt(SLABS.far));
  await until(async () => !await isSlabAt(SLABS.near));
  assert.equal((await lab.call('GET', '/v1/sessions/1/level')).sites.length, 2);
}

async function followsAReload() {
  await watchYard();
  const place = {x: -12, z: -12};
  assert.ok(!await isSlabAt(place));
  lab.write('yard/levels/yard.json', JSON.stringify({...LEVEL, structures: [slabAt(place)]}));
  await lab.call('POST', '/v1/reload');
  await until(() => isSlabAt(place));
}

async function pauses() {
  await watchYard();
  await tab.clickAt(await pixelOf(POST));
  await tab.see('#running tr', 'brood');
  await tab.press(' ');
  const held = await tab.texts('#inspector');
  await sleep(700);
  assert.deepEqual(await tab.texts('#inspector'), held);
  await tab.click('#pause');
  await until(async () => (await tab.texts('#inspector'))[0] !== held[0]);
}

// No real worker can be made to stick, so the page is told that one has.
async function leavesAStuckWorkerAlone() {
  await watchYard();
  await tab.run(() => {
    const realFetch = fetch;
    window.fetch = async (...values) => {
      const text = await (await realFetch(...values)).text();
      return new Response(text.replace('"is_healthy":true', '"is_healthy":false'));
    };
  });
  await tab.see('#trouble', 'A worker of the server is stuck');
  await sleep(100);
  const earlierCount = tab.requestedUrls.length;
  await until(() => tab.requestedUrls.length >= earlierCount + 2);
  assert.deepEqual(tab.requestedUrls.slice(earlierCount).filter(url => /sessions/.test(url)), []);
}

async function saysWhatHasBecomeOfThings() {
  await serveYard();
  await signIn('1');
  await tab.see('#notice', 'Nobody is in this session');
  lab.startBots('1');
  await tab.see('#map-legend', HOSTILE_TEAM);
  await lab.call('DELETE', '/v1/sessions/1');
  await tab.see('#notice', 'This session has ended');
  assert.deepEqual(await tab.texts('#world'), []);
  await tab.click('#all-sessions');
  await tab.see('#notice', 'There are no sessions');

  await lab.killAll();
  await tab.see('#trouble', 'The server does not answer');
  await lab.serve(lab.adminPort, '--game', 'yard', '--sessions', 3);
  await tab.see('#session-count', '3');
  assert.deepEqual(await tab.texts('#trouble'), []);

  await lab.killAll();
  await lab.serve(lab.adminPort, '--game', 'yard', '--admin-token', 'another-token-'.repeat(3));
  await tab.see('#token-error', 'not this server’s token');
}

describe('the dashboard', () => {
  before(async () => {
    lab = new Lab(process.argv[2]);
    tab = await Tab.open(`${lab.folder}/profile`);
  });
  afterEach(() => lab.killAll());
  after(async () => {
    await tab.close();
    await lab.close();
  });

  const check = (title, test) => it(title, async () => {
    await tab.go('about:blank');
    tab.complaints = [];
    tab.requestedUrls = [];
    await test();
    assert.deepEqual(tab.complaints, []);
    const isProper = url => url.startsWith(lab.origin) && !url.includes(lab.token);
    assert.deepEqual(tab.requestedUrls.filter(url => !isProper(url)), []);
  });
  check('asks for the token once, and says if it is wrong', asksForTheToken);
  check('finds one session among a hundred by keyboard', listsManySessions);
  check('plots tick time and traffic, and shows a poor link', plotsAndListsPlayers);
  check('inspects the actor that is clicked', inspectsWhatIsClicked);
  check('pans, zooms and picks by mouse and by keyboard', pansAndZooms);
  check('keeps names as text, also in a narrow window', keepsNamesAsText);
  check('follows a player to its next body', followsAPlayerToItsNextBody);
  check('draws what is left of structures', drawsWhatIsLeftOfStructures);
  check('draws a structure that a reload adds', followsAReload);
  check('holds still while it is paused', pauses);
  check('asks nothing of a worker that is stuck', leavesAStuckWorkerAlone);
  check('says that a session is empty or ended, or the server gone', saysWhatHasBecomeOfThings);
});
