// The WebSocket link and the calls that need no server, with a socket that the test plays.
// Usage: node test_link.mjs, where the package is installed
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {before, beforeEach, describe, it} from 'node:test';
import {WASM_URL, load} from 'riposte-client';
import {SocketLink} from './node_modules/riposte-client/lib/socket_link.js';

const TICKET = Array.from({length: 48}, (_, index) => index + 100);
const HOME = 'ws://127.0.0.1:1/';

let sockets;
let riposte;

class MockSocket {
  constructor(url, protocol) {
    Object.assign(this, {url, protocol, OPEN: 1, readyState: 1, bufferedAmount: 0, sent: []});
    sockets.push(this);
  }

  send(frame) {
    this.sent.push([...frame]);
  }

  close(code) {
    this.closeCode = code;
  }

  give(...bytes) {
    this.onmessage({data: Uint8Array.from(bytes).buffer});
  }

  welcome() {
    this.onopen();
    this.give(17, ...TICKET);
  }
}

function dial(options = {}) {
  return new SocketLink({url: HOME, WebSocket: MockSocket, ...options}, () => {});
}

function drain(link) {
  const message = link.receive();
  return message ? [message, ...drain(link)] : [];
}

function disconnectionAfter(act) {
  const client = riposte.createClient();
  client.join({url: HOME, WebSocket: MockSocket});
  act(sockets[sockets.length - 1]);
  client.update(1);
  const [{disconnect}] = client.events();
  client.destroy();
  return disconnect;
}

before(async () => {
  riposte = await load({wasm: readFileSync(WASM_URL)});
});
beforeEach(() => {
  sockets = [];
});

describe('the link', () => {
  it('shows each pass as the protocol says', () => {
    [{}, {session: 'é', isSpectator: true}, {token: 'rp1.A'}].forEach(dial);
    sockets.forEach(socket => socket.onopen());
    assert.deepEqual(sockets.map(({sent}) => sent[0]),
      [[16, 1, 0, 0, 0], [16, 1, 0, 1, 2, 0xc3, 0xa9], [16, 1, 1, 114, 112, 49, 46, 65]]);
  });

  it('never sends a token in the clear to another machine', () => {
    for (const host of ['example.invalid', '127.0.0.1.example.invalid', '127.0.0.1@x.invalid']) {
      assert.throws(() => dial({url: `ws://${host}/`, token: 'rp1.A'}), /unencrypted/);
    }
    assert.equal(sockets.length, 0);
    dial({url: 'wss://example.invalid/', token: 'rp1.A'});
  });
});

describe('a link that is open', () => {
  it('drops inputs behind a full socket, but no letter', () => {
    const link = dial();
    sockets[0].welcome();
    link.send(0, Uint8Array.of(1));
    sockets[0].bufferedAmount = 5000;
    link.send(0, Uint8Array.of(2));
    link.send(1, Uint8Array.of(3));
    assert.deepEqual(sockets[0].sent.slice(1), [[0, 1], [1, 3]]);
  });

  it('keeps only the newest snapshots, and every letter', () => {
    const link = dial();
    sockets[0].welcome();
    for (let number = 1; number <= 200; number++) {
      sockets[0].give(0, number);
      sockets[0].give(1, number);
    }
    const messages = drain(link);
    const onLane = lane => messages.filter(each => each.lane === lane).map(({bytes}) => bytes[0]);
    assert.deepEqual(onLane(0), Array.from({length: 32}, (_, index) => 169 + index));
    assert.equal(onLane(1).length, 200);
  });

  it('hangs up rather than hold letters without end', () => {
    const link = dial();
    sockets[0].welcome();
    for (let count = 0; count < 10000 && sockets[0].onmessage; count++) {
      sockets[0].give(1, 0);
    }
    assert.equal(sockets[0].closeCode, 4009);
    assert.equal(link.inbox.length, 8194);
  });
});

describe('a link that resumes', () => {
  it('redials with its ticket and no goodbye, and hears no more of the old socket', () => {
    const link = dial();
    assert.equal(link.redial(), false);
    sockets[0].welcome();
    sockets[0].give(1, 7);
    assert.equal(link.redial(), true);
    sockets[1].welcome();
    assert.deepEqual(drain(link), [{kind: 'opened'}]);
    assert.deepEqual(sockets[1].sent, [[16, 1, 2, ...TICKET]]);
    link.close();
    assert.deepEqual(sockets.map(({closeCode}) => closeCode), [4002, 1000]);
  });
});

describe('a client', () => {
  it('has the reason and the detail of a close', () => {
    const {reason, text} = disconnectionAfter(socket => socket.onclose({code: 4015, reason: 'né'}));
    assert.equal(reason, 'banned');
    assert.match(text, /: né$/);
    assert.equal(disconnectionAfter(socket => socket.onclose({code: 1006})).reason, 'unreachable');
  });

  it('leaves a server that breaks the framing', () => {
    const mistakes = [
      socket => socket.onmessage({data: 'text'}),
      socket => socket.give(0, 1),
      socket => socket.give(17, 1, 2, 3),
      ...[[], [1], [9, 1], [17, ...TICKET], new Array(1142).fill(1)].map(frame => socket => {
        socket.welcome();
        socket.give(...frame);
      }),
    ];
    mistakes.forEach(mistake => assert.equal(disconnectionAfter(mistake).reason, 'bad_packet'));
  });

  it('throws for a wrong state, a wrong argument and a stale handle', () => {
    const client = riposte.createClient();
    assert.throws(() => client.press(1), {code: 'not_playing', message: /^rp_client_press/});
    assert.throws(() => client.setInput({foward: 1}), /"foward" is none of the fields forward/);
    assert.throws(() => client.find('buton', 'jump'), /"buton" is none of tag/);
    assert.throws(() => client.press('jump'), /"jump" is not a number/);
    assert.throws(() => client.join({url: 'ws://['}), {code: 'address'});
    client.destroy();
    assert.throws(() => client.update(0), {code: 'handle'});
    assert.throws(() => client.join({url: HOME, WebSocket: MockSocket}), {code: 'handle'});
    assert.equal(sockets[0].closeCode, 1000);
    assert.deepEqual(client.actors(), []);
  });
});

describe('the library', () => {
  it('passes structs and arrays both ways', () => {
    assert.deepEqual(riposte.positionToEngine('unreal', {x: 1, y: 2, z: 3}),
      {x: 300, y: -100, z: 200});
    const rotation = [0.5, -0.5, 0.5, 0.5];
    assert.deepEqual(riposte.rotationToEngine('godot', rotation), rotation);
    assert.equal(riposte.reasonText('on_cooldown'), 'on_cooldown');
  });

  it('has the version of its package', () => {
    const {major, minor, patch} = riposte.version();
    const {version} = JSON.parse(readFileSync(new URL('../package.json', WASM_URL), 'utf8'));
    assert.equal(`${major}.${minor}.${patch}`, version);
  });

  it('goes on when its memory grows', () => {
    const bytes = new Uint8Array(12 << 20).fill(7);
    const art = riposte.createArt();
    art.add('large', bytes);
    assert.equal(Buffer.compare(art.file('large'), bytes), 0);
    assert.equal(art.file('absent'), null);
    art.destroy();
  });
});
