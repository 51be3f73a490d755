// A small game with one actor that stays where it is, and has something in every table. The
// players cannot move either, so they never get in its way.

export const YARD_METRES = 40;
export const POST = {x: 12, z: -8};
export const HOSTILE_TEAM = '<i>posts</i>';
export const SLABS = {near: {x: 12, z: -3}, far: {x: 3, z: 13}};

export function slabAt({x, z}) {
  return {structure: 'slab', at: [x, 0, z]};
}

export const LEVEL = {
  spawns: [{at: [-10, 0, 0]}],
  shapes: [{kind: 'floor', size: [YARD_METRES, YARD_METRES], colour: '#808080'}],
  population: [{pawn: 'post', at: [POST.x, 0, POST.z]}],
  structures: Object.values(SLABS).map(slabAt),
};

const FILES = {
  'game.json': {
    format: 1,
    name: '<b>yard</b>',
    match: {level: 'yard', pawn: 'walker', intermission_seconds: 0.2, teams: [HOSTILE_TEAM]},
  },
  'tags/all.json': ['State.Rooted'],
  'attributes/all.json': {Speed: {base: 5}},
  'effects/rooted.json': {
    duration: 600,
    granted_tags: ['State.Rooted'],
    modifiers: [{attribute: 'Speed', op: 'override', value: 0}],
  },
  'abilities/leap.json': {activation_blocked_tags: ['State.Rooted']},
  'abilities/brood.json': {
    triggers: ['granted'],
    cooldown: {seconds: 600, charges: 2},
    steps: [{wait: 0.1}, {activate: 'leap'},
      {strike: {area: {radius: 8}, damage: 100}}, {wait: 600}],
  },
  'materials/jade.json': {strength: 1},
  'structures/slab.json': {material: 'jade', colour: '#00ff00', parts: [{size: [4, 1, 4]}]},
  'pawns/walker.json': {speed: 'Speed', effects: ['rooted']},
  'pawns/post.json': {
    speed: 'Speed',
    playable: false,
    team: HOSTILE_TEAM,
    effects: ['rooted'],
    abilities: ['leap', 'brood'],
  },
  'levels/yard.json': LEVEL,
};

export function writeYard(lab) {
  for (const [path, value] of Object.entries(FILES)) {
    lab.write(`yard/${path}`, JSON.stringify(value));
  }
}
