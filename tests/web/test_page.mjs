// The sample page in a real browser, against a real server and native bots.
// Usage: node test_page.mjs PROGRAM_FOLDER SITE_FOLDER
import assert from 'node:assert/strict';
import {after, afterEach, before, beforeEach, describe, it} from 'node:test';
import {until} from '../dashboard/browser/waiting.mjs';
import {Table} from './table.mjs';

const MARKUP = '<img src=x onerror=alert(1)>';

// It goes round, since a body that stood against a wall would test little.
const LAP = [
  {ways: ['KeyW', 'KeyD'], code: 'Space'}, {ways: ['KeyD', 'KeyS'], code: 'KeyQ'},
  {ways: ['KeyS', 'KeyA'], code: 'KeyF'}, {ways: ['KeyA', 'KeyW'], code: 'KeyC'},
];

let table;
let tab;

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.z - b.z);
}

async function stats() {
  return table.ask(client => client.stats());
}

async function playTicks(count) {
  const {snapshots} = await stats();
  await until(async () => (await stats()).snapshots >= snapshots + count);
}

// Both the page and the server must have the body a metre further that way.
async function walk(code, axis, sign) {
  const start = await table.ownPlace();
  const hasMoved = place => sign * (place[axis] - start[axis]) > 1;
  await table.key('keyDown', code);
  await until(async () => hasMoved(await table.ownPlace()) && hasMoved(await table.serverPlace()));
  await table.key('keyUp', code);
}

// Towards the middle, where there is room.
async function walkInwards() {
  const {x, z} = await table.ownPlace();
  if (Math.abs(x) > Math.abs(z)) {
    await walk(x > 0 ? 'KeyA' : 'KeyD', 'x', -Math.sign(x));
  } else {
    await walk(z > 0 ? 'KeyW' : 'KeyS', 'z', -Math.sign(z));
  }
}

async function goesOnAsBefore(identity) {
  await until(async () => !await table.ask(client => client.isResuming()));
  assert.deepEqual(await table.identity(), identity);
  assert.equal((await table.players()).length, 1);
  await walkInwards();
}

// Turning, running, jumping, striking, casting and rolling: it gives the corrections that came.
async function exercise() {
  const {corrections} = await stats();
  const confirmed = (await table.phasesOf('')).filter(phase => phase === 'confirmed').length;
  for (const [index, {ways, code}] of LAP.entries()) {
    await Promise.all(ways.map(way => table.key('keyDown', way)));
    await tab.mouse('mouseMoved', {x: 90 + 137 * index, y: 150 + 41 * index}, {});
    await table.tap(code);
    await playTicks(55);
    await Promise.all(ways.map(way => table.key('keyUp', way)));
  }
  await playTicks(30);
  const phases = await table.phasesOf('');
  assert.ok(phases.filter(phase => phase === 'confirmed').length >= confirmed + 2, String(phases));
  return (await stats()).corrections - corrections;
}

before(async () => {
  table = await Table.open(...process.argv.slice(2));
  tab = table.tab;
});
beforeEach(() => table.openSession());
afterEach(async () => {
  await table.closeSession();
  assert.deepEqual(tab.complaints.splice(0), []);
});
after(() => table.close());

describe('joining', () => {
  it('shows the download, takes a token once, and leaves with a goodbye', async () => {
    const token = await table.tokenFor('Zoë');
    table.relay.downloadLimit = 20000;
    await table.knock({token});
    await tab.see('#status', /^Downloading the game: [1-9]\d?%/);
    table.relay.release();
    await tab.see('#scores .own', 'Zoë');
    assert.doesNotMatch(await tab.run(() => location.href), /rp1/);
    await tab.click('#leave');
    await tab.see('#status', 'You have left');
    await until(async () => (await table.players()).length === 0);
    await table.knock({token});
    await tab.see('#status', /^Cannot join: .*used/);
  });

  it('says why it cannot', async () => {
    await table.knock({});
    await tab.see('#status', /^Cannot join: .*token/);
    await table.knock({token: 'hello'});
    await tab.see('#status', 'not a connect token');
    await table.knock({server: 'localhost'});
    await tab.see('#status', 'not a ws:// or wss:// address');
    table.relay.isDown = true;
    await table.knock({});
    await tab.see('#status', /^Cannot join: .*(reach|answer)/);
  });

  it('says why it was dropped', async () => {
    await table.join();
    const [{id}] = await table.players();
    await table.call('POST', `/players/${id}/kick`, {});
    await tab.see('#status', 'Dropped: the player was kicked');
  });
});

describe('playing alone', () => {
  it('moves by keys and aims by the mouse', async () => {
    await table.join();
    await walkInwards();
    await tab.mouse('mouseMoved', {x: table.width / 2 + 150, y: table.height / 2}, {});
    await until(async () => Math.abs((await table.serverPlace()).yaw - Math.PI / 2) < 0.05);
    await walkInwards();
  });

  it('has an ability predicted and then confirmed, with its projectile and cooldown', async () => {
    await table.join();
    await table.chooseHero('mage');
    await tab.click('[data-button=shoot]');
    await tab.see('[data-button=shoot] output', /^\d\.\d$/);
    await until(async () => (await table.phasesOf('fireball')).length === 2);
    assert.deepEqual(await table.phasesOf('fireball'), ['predicted', 'confirmed']);
    await until(async () => (await table.events()).some(({kind}) => kind === 'projectile'));
  });

  // A busy machine makes inputs late, which costs corrections in some rounds. Arithmetic that
  // differed from the server's would cost them in all. Jitter widens the input margin.
  it('computes the same bits as the server', async context => {
    await table.join();
    await table.chooseHero('mage');
    await table.ask(client => client.impair({roundTripSeconds: 0.2, jitterSeconds: 0.08}));
    await playTicks(90);
    const counts = [];
    while (counts.length < 8 && !counts.includes(0)) {
      counts.push(await exercise());
    }
    context.diagnostic(`corrections in each round: ${counts}`);
    assert.ok(counts.includes(0));
  });
});

describe('playing beside native bots', () => {
  it('sees them move, with their names as text, and they hunt it', async () => {
    await table.join();
    await table.startBot(MARKUP);
    await table.startBot('bo');
    await tab.see('#scores td', MARKUP);
    assert.equal(await tab.run(() => document.images.length), 0);
    const others = () => table.ask(client => client.actors().filter(({isOwn}) => !isOwn));
    const [first] = await until(async () => (await others()).length === 2 && others());
    await until(async () => (await others()).some(({id, position}) =>
      id === first.id && distance(position, first.position) > 2));

    // With nobody else left, a bot finds and hits the page's body, which it can only do by sight.
    const {id} = (await table.players()).find(({name}) => name === 'bo');
    await table.call('POST', `/players/${id}/kick`, {});
    await until(() => table.ask(client => client.actors().some(
      ({isOwn, health, maxHealth}) => isOwn && health < maxHealth)));
  });
});

describe('outages', () => {
  it('resumes after its socket is cut and the way is down for a while', async () => {
    await table.join();
    const identity = await table.identity();
    table.relay.isDown = true;
    table.relay.cut();
    await tab.see('#notice', 'Reconnecting');
    table.relay.isDown = false;
    await tab.see('#feed li', 'Reconnected');
    await goesOnAsBefore(identity);
  });

  it('resumes after its socket falls silent', async () => {
    await table.join();
    const identity = await table.identity();
    table.relay.silence();
    await tab.see('#feed li', 'Reconnected');
    await goesOnAsBefore(identity);
  });
});

describe('without frames', () => {
  it('lets go of the keys in the background, and keeps up', async () => {
    await table.join();
    const identity = await table.identity();
    await table.key('keyDown', 'KeyW');
    await playTicks(10);
    const comeBack = await table.hide();
    await playTicks(60);
    const place = await table.serverPlace();
    const start = await stats();
    await playTicks(120);
    const end = await stats();
    assert.ok(distance(place, await table.serverPlace()) < 0.05);
    assert.ok(end.snapshotsLost - start.snapshotsLost < 20, JSON.stringify({start, end}));
    assert.ok(!(await table.events()).some(({kind}) => kind === 'interrupted'));
    await comeBack();
    await goesOnAsBefore(identity);
  });

  it('catches up after a stall', async () => {
    await table.join();
    const identity = await table.identity();
    const {tick} = await stats();
    await tab.run(() => {
      const start = performance.now();
      while (performance.now() < start + 3000) {
        // Nothing else runs meanwhile.
      }
    });
    await until(async () => (await stats()).tick > tick + 200);
    await goesOnAsBefore(identity);
  });
});
