// An agent that closes with the enemy: skirmish eval ratrace --agents "exec:node bot.mjs,random"

/**
 * @typedef {{kind: string, target?: number, to?: number[]}} Action
 * @typedef {{id: number, seat?: string, at?: number[]}} Model
 * @typedef {{view: {seat: string, models: Model[]}, legal: {action: Action}[]}} Row
 */

/** @param {object} message */
function send(message) {
  const body = Buffer.from(JSON.stringify(message));
  const header = Buffer.alloc(4);
  header.writeUInt32BE(body.length);
  process.stdout.write(Buffer.concat([header, body]));
}

/**
 * @param {Row} row
 * @param {number} luck The only source of chance, so that a seed repeats its game.
 * @returns {Action}
 */
function choose({ view, legal }, luck) {
  const actions = legal.map((option) => option.action);
  const attacks = actions.filter(({ kind }) => kind === "charge" || kind === "shoot");
  if (attacks.length > 0) return attacks[luck % attacks.length];

  const enemies = view.models.filter(({ seat, at }) => at && seat !== view.seat);
  if (enemies.length > 0 && actions.some(({ kind }) => kind === "move")) {
    return { kind: "move", to: enemies[luck % enemies.length].at }; // any point will do: it goes as far as it can
  }
  return actions[luck % actions.length];
}

send({ op: "hello", views: true });

let unread = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  unread = Buffer.concat([unread, chunk]);
  while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE()) {
    const end = 4 + unread.readUInt32BE();
    /** @type {{views: Row[], luck: number[]}} */
    const { views, luck } = JSON.parse(unread.toString("utf8", 4, end));
    unread = unread.subarray(end);
    send({ actions: views.map((row, i) => choose(row, luck[i])) });
  }
}
