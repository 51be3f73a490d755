// The calls that the sample page does not make, against a real server.
// Usage: node test_calls.mjs ws://127.0.0.1:PORT/, where the package is installed
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {after, before, it} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';
import {WASM_URL, load} from 'riposte-client';

const WebSocket = global.WebSocket || createRequire(WASM_URL)('ws');
const JOINING = {url: process.argv[2], WebSocket};
const events = [];
const lines = [];

let riposte;
let client;

async function until(attempt) {
  for (let tries = 0; !attempt(); tries++) {
    assert.ok(tries < 3000, `never true: ${attempt}`);
    await sleep(20);
  }
  return attempt();
}

function heard(wanted) {
  return until(() => events.find(({kind}) => kind === wanted));
}

before(async () => {
  riposte = await load({wasm: readFileSync(WASM_URL), log: (...line) => lines.push(line)});
  client = riposte.createClient({name: 'Zoë', keepsModels: true});
  client.join(JOINING);
  client.run({onEvent: event => events.push(event)});
  await until(() => client.body());
});
after(() => client.destroy());

it('logs, and explains an unknown name', () => {
  assert.ok(lines.some(([severity, line]) => severity === 'info' && line === 'connected'));
  assert.equal(client.find('button', 'jmup'), 0);
  assert.match(client.error(), /"jump"/);
});

it('sends a message and hears it', async () => {
  client.send(client.find('message', 'say'), 'héllo');
  const {message} = await heard('message');
  assert.equal(new TextDecoder().decode(message.bytes), 'héllo');
  assert.equal(message.sender, client.player());
});

it('poses a body with its head up', () => {
  const {id, rig, height} = client.actor(client.body());
  client.lookAt(id, null);
  assert.ok(client.pose({}).posed >= 1);
  const head = client.bones(rig).findIndex(({role}) => role === 'head');
  const headHeight = client.modelPose(id)[head].values[13];
  assert.ok(headHeight > 0.7 * height && headHeight < height, `${headHeight} of ${height}`);
  assert.equal(Math.max(...client.indices(rig)), client.vertices(rig).length - 1);
});

it('finds the floor, and aims at a point', () => {
  const {position: {x, z}, aimOrigin} = client.actor(client.body());
  assert.ok(Math.abs(client.trace({x, y: 1, z}, {x, y: -3, z}, 0) - 0.25) < 0.01);
  const {yaw, pitch} = client.aimAt({x: x + 100, y: aimOrigin.y + 100, z});
  assert.ok(Math.abs(yaw - Math.PI / 2) < 0.02 && Math.abs(pitch - Math.PI / 4) < 0.02);
});

it('fetches the art, and directs a camera by it', async () => {
  client.fetchArt();
  await heard('art');
  const art = client.art();
  assert.ok(JSON.parse(new TextDecoder().decode(art.file('art/hud.json'))).gauges.Stamina);
  const director = client.createDirector(art, 'art/cameras.json');
  assert.equal(art.nextProblem(), '');
  events.forEach(event => director.hear(event));
  const eye = {x: 1, y: 2, z: 3};
  assert.deepEqual(director.update(client.body(), 0.016, {eye, fieldOfView: 1}).eye, eye);
  director.destroy();
  art.destroy();
});

it('says a line with a subtitle and a face, in an outfit', async () => {
  const art = client.art();
  const {id, rig} = client.actor(client.body());
  client.setLanguages({voice: 'de', subtitles: 'en'});
  client.loadFaces(art);
  client.activate(client.find('ability', 'talk'), 0);
  const name = client.name((await heard('line')).line.line);
  const english = JSON.parse(new TextDecoder().decode(art.file(art.line(name, {}).track)));
  assert.equal(client.speech(art, id).art.sound, `art/voices/de/${name}.ogg`);
  assert.equal(client.speech(art, id).art.subtitle, english.text);
  assert.equal(client.speech(null, id).art.subtitle, '');

  const model = 'art/models/wardrobe.glb';
  const outfit = client.addOutfit(rig, art, model, 'art/secondary/wardrobe.json');
  client.wear(id, outfit);
  client.setWind({velocity: {x: 5, y: 0, z: 0}});
  client.overrideFace(id, 'smile', 1, 1);
  client.pose({});
  assert.equal(client.morphs(id).find(morph => morph.name === 'smile').weight, 1);
  assert.equal(client.localPose(id).length, client.outfitBones(outfit).length);
  assert.ok(client.outfitBones(outfit).length > client.bones(rig).length);
  assert.ok(client.addOutfit(rig, art, 'art/models/dove.glb', null, ['dove']) > outfit);
  const glad = art.faceMorphs('', art.face({valence: 0.9, arousal: 0.4}));
  assert.ok(glad.find(morph => morph.name === 'smile').weight > 0.3);
  assert.equal(art.nextProblem(), '');
  art.destroy();
});

it('is watched by a second client of the same instance', async () => {
  const watcher = riposte.createClient();
  watcher.join({...JOINING, isSpectator: true});
  watcher.run({});
  try {
    await until(() => watcher.actors().some(({id}) => id === client.body()));
    assert.ok(watcher.isSpectator());
    assert.ok(watcher.players().some(({name}) => name === 'Zoë'));
  } finally {
    watcher.destroy();
  }
});
