// Drives Chromium through chromedriver, with real keys and a real pointer, by the WebDriver protocol.
import {spawn} from 'node:child_process';
import {createInterface} from 'node:readline';
import {pathToFileURL} from 'node:url';

export const KEYS = {tab: '\uE004', enter: '\uE007', shift: '\uE008', left: '\uE012', right: '\uE014'};

async function portOf(driver) {
  for await (const line of createInterface(driver.stdout)) {
    const port = /successfully on port (\d+)/.exec(line);
    if (port) return port[1];
  }
  throw new Error('chromedriver did not start');
}

export async function openBrowser(profile) {
  const driver = spawn('chromedriver', ['--port=0'], {stdio: ['ignore', 'pipe', 'ignore']});
  process.on('exit', () => driver.kill());
  let address = `http://127.0.0.1:${await portOf(driver)}/session`;
  const call = async (path, body, method = 'POST') => {
    const {value} = await (await fetch(address + path, {method, body: JSON.stringify(body)})).json();
    if (value?.error) throw new Error(value.message);
    return value;
  };
  const args = ['--headless', '--no-sandbox', '--disable-gpu', '--disable-dev-shm-usage', '--disable-background-networking',
                `--user-data-dir=${profile}`];
  address += `/${(await call('', {capabilities: {alwaysMatch: {'goog:chromeOptions': {args}, 'goog:loggingPrefs': {browser: 'WARNING'}}}})).sessionId}`;

  const read = (inPage, ...values) => call('/execute/sync', {script: `return (${inPage})(...arguments)`, args: values});
  const find = selector => call('/element', {using: 'css selector', value: selector});
  return {
    read,
    async open(file, {hash = '', width = 1440} = {}) {
      await call('/url', {url: 'about:blank'});
      await call('/goog/cdp/execute', {cmd: 'Emulation.setDeviceMetricsOverride', params: {width, height: 900, deviceScaleFactor: 1, mobile: width < 700}});
      await call('/url', {url: `${pathToFileURL(file)}#${hash}`});
    },
    text: selector => read(wanted => document.querySelector(wanted)?.textContent, selector),
    texts: selector => read(wanted => [...document.querySelectorAll(wanted)].map(part => part.textContent), selector),
    click: async selector => call(`/element/${Object.values(await find(selector))[0]}/click`, {}),
    type: async (selector, text) => call(`/element/${Object.values(await find(selector))[0]}/value`, {text}),
    pointAt: async selector => call('/actions', {actions: [{type: 'pointer', id: 'mouse', actions: [{type: 'pointerMove', origin: await find(selector), x: 0, y: 0}]}]}),
    // The keys go down in order, and then come up.
    press: (...keys) => call('/actions', {
      actions: [{type: 'key', id: 'keys', actions: ['keyDown', 'keyUp'].flatMap(type => keys.map(value => ({type, value})))}],
    }),
    complaints: async () => (await call('/se/log', {type: 'browser'})).map(entry => entry.message),
    close: () => call('', undefined, 'DELETE').finally(() => driver.kill()),
  };
}
