// The heroes to choose from, the clock, the scores, the gauges and what there is to tell.
import {byId, element, setText, titleOf} from './dom.js';

/** @typedef {import('./riposte/index.js').MatchInfo} MatchInfo */

const GAUGES = [{name: 'Health', fill: '#2f9e5b'}, {name: 'Stamina', fill: '#b07d12'}];
const MAX_SCORES = 12;
const MAX_FEED_LINES = 5;
const FEED_MS = 8000;

/** @param {number} seconds */
function clockText(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

/** @param {string[]} parts Each is laid out by itself, whichever way its script runs. */
function tell(...parts) {
  const line = element('li', ...parts.map(part => element('bdi', part)));
  const feed = byId('feed');
  feed.replaceChildren(...[...feed.children, line].slice(-MAX_FEED_LINES));
  setTimeout(() => line.remove(), FEED_MS);
}

export class Hud {
  /** @param {import('./riposte/index.js').Client} client */
  constructor(client) {
    this.client = client;
    /** @type {Array<{name: string, id: number, maxId: number, bar: HTMLElement}>} */
    this.gauges = [];
    this.shownScores = '';
    byId('feed').replaceChildren();
    setText(byId('activation'), '');
  }

  readGame() {
    const client = this.client;
    const canChoose = client.match().choosePawn !== 0 && !client.isSpectator();
    const heroes = [...client.ids('pawn')].filter(id => canChoose && client.pawn(id).isPlayable);
    byId('heroes').replaceChildren(...heroes.map(pawn => this.heroButton(client.name(pawn))));
    this.gauges = GAUGES.map(({name, fill}) => {
      const bar = element('div');
      bar.style.setProperty('--fill', fill);
      const [id, maxId] = [name, `Max${name}`].map(each => client.find('attribute', each));
      return {name, id, maxId, bar};
    }).filter(({id, maxId}) => id && maxId);
    byId('gauges').replaceChildren(...this.gauges.map(({bar}) => bar));
  }

  /** @param {string} pawn */
  heroButton(pawn) {
    const button = element('button', titleOf(pawn));
    button.dataset.pawn = pawn;
    button.addEventListener('click', () => {
      button.blur();
      if (!this.client.isResuming()) {
        this.client.send(this.client.match().choosePawn, pawn);
      }
    });
    return button;
  }

  /** @param {number} id */
  playerName(id) {
    const player = this.client.players().find(each => each.id === id);
    return player ? player.name : 'somebody';
  }

  /** @param {import('./riposte/index.js').ClientEvent} event */
  hear(event) {
    if (event.kind === 'activation') {
      this.showActivation(event.activation);
    } else if (event.kind === 'death') {
      const {killer, victim} = event.death;
      const name = this.playerName(victim);
      tell(...(killer ? [this.playerName(killer), ' defeated ', name] : [name, ' fell']));
    } else if (event.kind === 'announcement' || event.kind === 'message_refused') {
      tell(new TextDecoder().decode(event.message.bytes));
    } else if (event.kind === 'message') {
      this.showMessage(event.message);
    } else if (event.kind === 'idle_warning') {
      tell(`Move within ${Math.round(event.secondsLeft)} s, or you will be dropped`);
    } else if (event.kind === 'resumed') {
      tell('Reconnected');
    }
  }

  /** @param {import('./riposte/index.js').ActivationEvent} activation */
  showActivation({ability, phase, obstacle}) {
    if (!this.client.abilities().some(each => each.ability === ability && each.button)) {
      return;
    }
    const why = obstacle.reason === 'none' ? '' : `: ${obstacle.reason.replace(/_/g, ' ')}`;
    byId('activation').dataset.phase = phase;
    setText(byId('activation'), `${titleOf(this.client.name(ability))} ${phase}${why}`);
  }

  /** @param {import('./riposte/index.js').MessageEvent} message */
  showMessage({message, sender, bytes}) {
    const {choosePawn, chatToAll, chatToTeam} = this.client.match();
    const text = new TextDecoder().decode(bytes);
    if (message === choosePawn && sender === this.client.player()) {
      tell(`You will play the ${text}`);
    } else if (message === chatToAll || message === chatToTeam) {
      tell(this.playerName(sender), ': ', text);
    }
  }

  refresh() {
    const match = this.client.match();
    const notice = this.noticeOf(match);
    byId('notice').hidden = notice === '';
    setText(byId('notice'), notice);
    const limit = match.scoreLimit ? ` · first to ${match.scoreLimit}` : '';
    setText(byId('clock'), clockText(match.secondsLeft) + limit);
    const {roundTripSeconds, corrections} = this.client.stats();
    setText(byId('link'), `${Math.round(1000 * roundTripSeconds)} ms · ${corrections} corrections`);
    this.refreshScores();
    this.refreshBody();
  }

  /** @param {MatchInfo} match */
  noticeOf(match) {
    if (this.client.isResuming()) {
      return 'The connection is lost. Reconnecting…';
    }
    if (match.phase === 'ended') {
      const team = this.client.name(match.winningTeam);
      const winner = match.winner ? this.playerName(match.winner) : titleOf(team);
      return winner ? `${winner} wins` : 'The match is over';
    }
    if (match.phase === 'lobby') {
      return 'Waiting for players';
    }
    if (match.phase === 'countdown') {
      return `The match starts in ${Math.ceil(match.secondsLeft)}`;
    }
    return match.respawnSecondsLeft > 0 ? `Back in ${Math.ceil(match.respawnSecondsLeft)}` : '';
  }

  refreshScores() {
    const own = this.client.player();
    const players = this.client.players().filter(({id}, rank) => rank < MAX_SCORES || id === own);
    if (JSON.stringify(players) === this.shownScores) {
      return;
    }
    this.shownScores = JSON.stringify(players);
    byId('scores').replaceChildren(...players.map(({id, name, score, deaths, isAway}) => {
      const row = element('tr', ...[name, score, deaths].map(cell => element('td', String(cell))));
      row.classList.toggle('own', id === own);
      row.classList.toggle('away', isAway);
      return row;
    }));
  }

  refreshBody() {
    const client = this.client;
    const body = client.actors().find(({isOwn}) => isOwn);
    byId('gauges').hidden = body === undefined;
    if (body === undefined) {
      return;
    }
    for (const button of byId('heroes').querySelectorAll('button')) {
      button.setAttribute('aria-pressed', String(button.dataset.pawn === client.name(body.pawn)));
    }
    for (const {name, id, maxId, bar} of this.gauges) {
      const [value, most] = [id, maxId].map(each => client.attribute(body.id, each).current);
      bar.hidden = most === 0;
      bar.style.setProperty('--share', `${Math.round(100 * value / most)}%`);
      setText(bar, `${name} ${Math.ceil(value)}`);
    }
  }
}
