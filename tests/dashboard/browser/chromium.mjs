// A headless Chromium with one tab, driven by the DevTools protocol over a pipe.
import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {until} from './waiting.mjs';

const KEY_CODES = {Tab: 9, Enter: 13, Escape: 27, ArrowLeft: 37, ArrowDown: 40};

function flagsFor(profileFolder) {
  return [
    '--headless', '--remote-debugging-pipe', `--user-data-dir=${profileFolder}`, '--no-first-run',
    '--disable-gpu', '--disable-dev-shm-usage',
    // It talks to nothing but the test's server.
    '--disable-background-networking', '--disable-component-update', '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    // Chromium refuses to start as root with its sandbox.
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
}

export class Tab {
  static async open(profileFolder) {
    const tab = new Tab(profileFolder);
    const {targetId} = await tab.send('Target.createTarget', {url: 'about:blank'});
    tab.sessionId = (await tab.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
    await Promise.all(['Runtime', 'Log', 'Network'].map(name => tab.send(`${name}.enable`)));
    await tab.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await tab.resize(1400, 900);
    return tab;
  }

  constructor(profileFolder) {
    this.process = spawn('chromium', flagsFor(profileFolder),
      {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
    this.pending = new Map();
    this.lastId = 0;
    this.complaints = []; // exceptions, and breaches of the content security policy
    this.requestedUrls = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      messages.forEach(message => this.receive(JSON.parse(message)));
    });
    this.process.on('exit', () => {
      this.pending.forEach(({reject}) => reject(new Error('the browser has ended')));
    });
  }

  receive({id, result, error, method, params}) {
    if (id !== undefined) {
      const {resolve, reject} = this.pending.get(id);
      this.pending.delete(id);
      if (error) {
        reject(new Error(error.message));
      } else {
        resolve(result);
      }
    } else if (method === 'Runtime.exceptionThrown') {
      this.complaints.push(JSON.stringify(params.exceptionDetails));
    } else if (method === 'Log.entryAdded') {
      if (params.entry.level === 'error' && params.entry.source !== 'network') {
        this.complaints.push(params.entry.text);
      }
    } else if (method === 'Network.requestWillBeSent') {
      this.requestedUrls.push(params.request.url);
    }
  }

  send(method, params = {}) {
    const id = ++this.lastId;
    const message = JSON.stringify({id, method, params, sessionId: this.sessionId});
    this.process.stdio[3].write(`${message}\0`);
    return new Promise((resolve, reject) => this.pending.set(id, {resolve, reject}));
  }

  async close() {
    const ending = once(this.process, 'exit');
    this.sessionId = undefined;
    this.send('Browser.close').catch(() => {});
    await ending;
  }

  // Calls the function in the page.
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const {result, exceptionDetails} = await this.send('Runtime.evaluate',
      {expression, returnByValue: true, awaitPromise: true});
    if (exceptionDetails) {
      throw new Error(result.description);
    }
    return result.value;
  }

  resize(width, height) {
    return this.send('Emulation.setDeviceMetricsOverride',
      {width, height, deviceScaleFactor: 1, mobile: false});
  }

  go(url) {
    return this.send('Page.navigate', {url});
  }

  // Of the elements that can be seen.
  texts(selector) {
    return this.run(wanted => [...document.querySelectorAll(wanted)]
      .filter(element => element.checkVisibility())
      .map(element => element.innerText), selector);
  }

  // Waits until one of them has that text, or matches that pattern.
  async see(selector, wanted) {
    const fits = text => (wanted instanceof RegExp ? wanted.test(text) : text.includes(wanted));
    let texts;
    await until(async () => (texts = await this.texts(selector)).some(fits),
      () => `${selector} says ${JSON.stringify(texts)}, not ${wanted}; ${this.complaints}`);
    return texts.find(fits);
  }

  // In the window, after scrolling to it.
  boxOf(selector) {
    return this.run(wanted => {
      const element = document.querySelector(wanted);
      element.scrollIntoView({block: 'nearest'});
      return element.getBoundingClientRect().toJSON();
    }, selector);
  }

  mouse(type, {x, y}, more = {button: 'left', clickCount: 1}) {
    return this.send('Input.dispatchMouseEvent', {type, x, y, ...more});
  }

  async clickAt(pixel) {
    await this.mouse('mousePressed', pixel);
    await this.mouse('mouseReleased', pixel);
  }

  async click(selector) {
    const box = await this.boxOf(selector);
    await this.clickAt({x: box.x + box.width / 2, y: box.y + box.height / 2});
  }

  async press(...keys) {
    for (const key of keys) {
      const text = key.length === 1 ? key : {Enter: '\r'}[key];
      const event = {key, text, windowsVirtualKeyCode: KEY_CODES[key]};
      await this.send('Input.dispatchKeyEvent', {type: 'keyDown', ...event});
      await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
    }
  }

  type(text) {
    return this.send('Input.insertText', {text});
  }

  async screenshot() {
    return Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
  }
}
