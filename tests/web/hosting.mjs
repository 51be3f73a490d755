// What stands between the browser and the files or the server, on loopback.
import {once} from 'node:events';
import {readFile} from 'node:fs/promises';
import {createServer as createHttpServer} from 'node:http';
import {connect, createServer} from 'node:net';
import {extname, join} from 'node:path';

const MEDIA_TYPES = {'.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript'};

async function listen(server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

export async function serveFolder(folder) {
  const server = createHttpServer(async (request, response) => {
    const path = join(folder, new URL(request.url, 'http://127.0.0.1').pathname);
    const bytes = await readFile(path).catch(() => undefined);
    const type = MEDIA_TYPES[extname(path)] || 'application/octet-stream';
    response.writeHead(bytes ? 200 : 404, {'Content-Type': type}).end(bytes);
  });
  return `http://${await listen(server)}`;
}

// Passes TCP on to the server, until it is told not to.
export class Relay {
  static async to(url) {
    const relay = new Relay();
    const server = createServer(near => relay.pass(near, Number(new URL(url).port)));
    relay.url = `ws://${await listen(server)}/`;
    return relay;
  }

  constructor() {
    this.sockets = [];
    this.isDown = false;
    this.downloadLimit = Infinity; // bytes, after which the server is held back until `release`
  }

  pass(near, port) {
    if (this.isDown) {
      near.destroy();
      return;
    }
    const far = connect(port, '127.0.0.1');
    for (const [from, to] of [[near, far], [far, near]]) {
      from.setNoDelay().on('error', () => to.destroy()).pipe(to);
    }
    far.on('data', () => far.bytesRead > this.downloadLimit && far.pause());
    this.sockets.push(near, far);
  }

  release() {
    this.downloadLimit = Infinity;
    this.sockets.forEach(socket => socket.resume());
  }

  // Neither end is told anything.
  silence() {
    this.sockets.forEach(socket => socket.unpipe());
  }

  cut() {
    this.sockets.splice(0).forEach(socket => socket.destroy());
  }
}
