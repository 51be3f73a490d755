// Joins the sample game, runs forward, jumps, and leaves once the server agrees.
// Usage: node example.mjs ws://HOST:PORT/ [TOKEN]   Node 20 needs --experimental-websocket
import {readFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {WASM_URL, load} from 'riposte-client';

function handle(client, event) {
  if (event.kind === 'disconnected') {
    console.error(event.disconnect.text);
    client.destroy();
  } else if (event.kind === 'actor_entered' && event.actor.isNewLife) {
    console.log(`playing as ${client.name(event.actor.pawn)}`);
    client.setInput({forward: 1, yaw: event.actor.yaw});
  } else if (event.kind === 'activation') {
    const {ability, phase} = event.activation;
    console.log(`${client.name(ability)} ${phase}`);
    if (phase === 'confirmed') {
      process.exitCode = 0;
      client.destroy();
    }
  }
}

function jump(client) {
  if (client.body() !== 0) {
    const button = client.find('button', 'jump');
    client.press(button);
    client.release(button);
  }
}

async function main(url, token) {
  process.exitCode = 1;
  const riposte = await load({wasm: readFileSync(WASM_URL)}); // a page needs only load()
  const client = riposte.createClient({name: 'ana'});
  client.join({url, token, WebSocket: global.WebSocket || createRequire(WASM_URL)('ws')});
  client.run({onEvent: event => handle(client, event)});
  setInterval(() => jump(client), 1000).unref();
}

main(...process.argv.slice(2)).catch(error => console.error(error.message));
