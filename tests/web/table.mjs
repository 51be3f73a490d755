// A server, the sample page in a tab, and a relay between them.
import {join} from 'node:path';
import {Tab} from '../dashboard/browser/chromium.mjs';
import {Lab} from '../dashboard/browser/lab.mjs';
import {until} from '../dashboard/browser/waiting.mjs';
import {Relay, serveFolder} from './hosting.mjs';

// With a key, so that it needs tokens. It gives the address for browsers.
export async function serveBrowsers(lab, ...words) {
  await lab.start('riposte', ['token', '--new-key', 'key']).ending;
  await lab.serve(0, '--websocket', '127.0.0.1:0', '--key-file', 'key', '--no-replays', ...words);
  const server = lab.processes[lab.processes.length - 1];
  return (await until(() => /listening for browsers on (\S+)/.exec(server.output)))[1];
}

export class Table {
  static async open(programFolder, siteFolder) {
    const table = new Table();
    table.lab = new Lab(programFolder);
    table.serverUrl = await serveBrowsers(table.lab);
    table.origin = await serveFolder(siteFolder);
    table.tab = await Tab.open(join(table.lab.folder, 'profile'));
    await table.tab.resize(table.width, table.height);
    return table;
  }

  constructor() {
    this.width = 800;
    this.height = 560;
    this.sessionCount = 0;
  }

  async close() {
    await this.tab.close();
    await this.lab.close();
  }

  async openSession(options = {}) {
    this.session = `table-${++this.sessionCount}`;
    await this.lab.call('POST', '/v1/sessions', {name: this.session, ...options});
    this.relay = await Relay.to(this.serverUrl);
  }

  async closeSession() {
    await this.tab.go('about:blank');
    await this.call('DELETE', '');
    this.relay.cut();
  }

  call(method, path, body) {
    return this.lab.call(method, `/v1/sessions/${this.session}${path}`, body);
  }

  async players() {
    return (await this.call('GET', '/players')).players;
  }

  async tokenFor(name) {
    const wish = {session: this.session, name, account: this.session};
    return (await this.lab.call('POST', '/v1/tokens', wish)).token;
  }

  startBot(name) {
    return this.lab.startNamedBot(this.session, name);
  }

  // Opens a link to the page, and presses Play.
  async knock(fields) {
    const filled = new URLSearchParams({server: this.relay.url, ...fields});
    await this.tab.go('about:blank');
    await this.tab.go(`${this.origin}/index.html#${filled}`);
    await this.tab.see('#join:enabled', 'Play');
    await this.tab.click('#join');
  }

  // From then on, the page keeps its events.
  async join(name = 'ana') {
    await this.knock({token: await this.tokenFor(name)});
    await this.tab.see('#gauges', 'Health');
    await this.tab.see('#abilities', 'Jump');
    await this.inPage(`({visit}) => {
      const hear = visit.hear.bind(visit);
      visit.heard = [];
      visit.hear = event => hear(event, visit.heard.push(event));
    }`);
  }

  inPage(action) {
    return this.tab.run(`() => import('./main.js').then(${action})`);
  }

  ask(question) {
    return this.inPage(`({visit}) => (${question})(visit.client, visit.heard)`);
  }

  events() {
    return this.ask((_client, heard) => heard);
  }

  // Of the activations of the abilities whose names have that in them.
  async phasesOf(part) {
    const activations = await this.ask((client, heard) => heard
      .filter(({kind}) => kind === 'activation')
      .map(({activation}) => [client.name(activation.ability), activation.phase]));
    return activations.filter(([name]) => name.includes(part)).map(([, phase]) => phase);
  }

  identity() {
    return this.ask(client => ({player: client.player(), body: client.body()}));
  }

  ownPlace() {
    return this.ask(client => client.actor(client.body()).position);
  }

  // As the newest snapshot has it.
  async serverPlace() {
    const {position, yaw} = await this.ask(client => client.serverPlace(client.body()));
    return {...position, yaw};
  }

  async chooseHero(pawn) {
    await this.tab.click(`[data-pawn=${pawn}]`);
    await this.tab.see(`[data-pawn=${pawn}][aria-pressed=true]`, '');
  }

  key(type, code) {
    return this.tab.send('Input.dispatchKeyEvent', {type, code});
  }

  async tap(code) {
    await this.key('keyDown', code);
    await this.key('keyUp', code);
  }

  // Puts another tab in front, and gives the way back.
  async hide() {
    const isHidden = () => this.tab.run(() => document.hidden);
    await this.tab.send('Emulation.setFocusEmulationEnabled', {enabled: false});
    const {targetId} = await this.tab.send('Target.createTarget', {url: 'about:blank'});
    await until(isHidden);
    return async () => {
      await this.tab.send('Target.closeTarget', {targetId});
      await this.tab.send('Page.bringToFront');
      await this.tab.send('Emulation.setFocusEmulationEnabled', {enabled: true});
      await until(async () => !await isHidden());
    };
  }
}
