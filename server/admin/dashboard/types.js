// The answers of the API, as far as the page reads them. /openapi.json explains each property.

/**
 * @typedef {object} Server
 * @property {string} version
 * @property {string} phase
 * @property {boolean} is_healthy
 * @property {number} uptime_seconds
 * @property {number} workers
 * @property {{name: string}} game
 */

/**
 * @typedef {object} Totals
 * @property {number} ticks
 * @property {number} tick_seconds
 * @property {number} bytes_sent
 * @property {number} bytes_received
 */

/**
 * @typedef {object} Session
 * @property {string} name
 * @property {string} address
 * @property {string | null} level
 * @property {string} phase
 * @property {number} seconds_left
 * @property {number} players
 * @property {number} max_players
 * @property {number} spectators
 * @property {Totals} totals
 */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {string | null} account
 * @property {string} role
 * @property {number} team
 * @property {string | null} team_name
 * @property {number} score
 * @property {number} deaths
 * @property {boolean} is_away
 * @property {number} seconds_present
 * @property {number} round_trip_seconds
 * @property {number} loss
 */

/**
 * @typedef {{outline: number[], top: number, colour: string, is_loose?: boolean}} Shape
 * @typedef {{site: number, shapes: Shape[]}} Site
 */

/**
 * @typedef {object} Level
 * @property {string} revision
 * @property {string | null} name
 * @property {Shape[]} shapes
 * @property {Site[]} sites
 * @property {number} omitted_shapes
 */

/**
 * @typedef {object} Actor
 * @property {number} id
 * @property {string} pawn
 * @property {number} team
 * @property {string | null} team_name
 * @property {number | null} player
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} yaw
 * @property {number} radius
 * @property {boolean} is_dead
 * @property {boolean} is_stowed
 */

/**
 * @typedef {object} Sketch
 * @property {string} level_revision
 * @property {Actor[]} actors
 * @property {string} wrecks_revision
 * @property {Site[] | null} wrecks
 * @property {number} omitted_wrecks
 */

/**
 * @typedef {object} Portrait
 * @property {Actor} actor
 * @property {number} time_scale
 * @property {{name: string, count: number}[]} tags
 * @property {{name: string, base: number, current: number, maximum: number | null}[]} attributes
 * @property {{name: string, stacks: number, is_paused: boolean, seconds_left: number | null,
 *   source: number | null}[]} effects
 * @property {{name: string, seconds: number, target: number | null}[]} running
 * @property {{name: string, charges: number, charges_left: number,
 *   seconds_left: number | null}[]} cooldowns
 * @property {{line: string | null, seconds: number | null, mood: string | null, mood_level: number,
 *   looks_at: number | null}} speech
 * @property {{ability: string, reason: string, culprit_kind: string | null, culprit: string | null,
 *   count: number, seconds_ago: number}[]} refusals
 */

export {};
