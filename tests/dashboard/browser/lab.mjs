// A temporary folder, with a real server and bots running in it.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {dirname, join} from 'node:path';
import {until} from './waiting.mjs';

export class Lab {
  constructor(programFolder) {
    this.programFolder = programFolder;
    this.folder = mkdtempSync(join(tmpdir(), 'riposte-dashboard-'));
    this.processes = [];
  }

  write(path, text) {
    mkdirSync(dirname(join(this.folder, path)), {recursive: true});
    writeFileSync(join(this.folder, path), text);
  }

  start(program, words) {
    const child = spawn(join(this.programFolder, program), words.map(String),
      {cwd: this.folder, stdio: ['ignore', 'pipe', 'pipe']});
    child.output = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', text => {
        child.output += text;
      });
    }
    child.ending = once(child, 'exit');
    this.processes.push(child);
    return child;
  }

  // Port 0 takes a free one.
  async serve(adminPort, ...words) {
    const server = this.start('riposte',
      ['serve', '--listen', '127.0.0.1:0', '--data', 'data', '--admin', adminPort, ...words]);
    const announced = pattern => until(() => pattern.exec(server.output), () => server.output);
    [, this.address] = await announced(/listening on (\S+)/);
    [this.origin, this.adminPort] = await announced(/http:\/\/127\.0\.0\.1:(\d+)/);
    this.token = readFileSync(join(this.folder, 'data/admin.token'), 'utf8').trim();
  }

  async call(method, path, body) {
    const response = await fetch(this.origin + path, {
      method,
      headers: {Authorization: `Bearer ${this.token}`, Connection: 'close'},
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) {
      throw new Error(`${method} ${path}: ${text}`);
    }
    return JSON.parse(text);
  }

  startBots(session, ...words) {
    return this.start('riposte-bots', [this.address, '--session', session, ...words]);
  }

  async startNamedBot(session, name) {
    const account = name.replace(/[^!-~]/g, '?');
    const {token} = await this.call('POST', '/v1/tokens', {session, name, account});
    const file = `token-${this.processes.length}`;
    this.write(file, token);
    return this.start('riposte-bots', ['--tokens', file]);
  }

  async killAll() {
    this.processes.forEach(child => child.kill('SIGKILL'));
    await Promise.all(this.processes.splice(0).map(child => child.ending));
  }

  async close() {
    await this.killAll();
    rmSync(this.folder, {recursive: true, maxRetries: 10});
  }
}
