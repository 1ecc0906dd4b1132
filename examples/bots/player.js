// A player that fires only its heaviest weapon, and allows for the latency.
//
// saucerhunt compare salvo --bot 'sniper=node examples/bots/player.js' --players ideal,sniper

const readline = require("node:readline");

let heaviest, lead;

function answer(message) {
  if (message.type === "start") {
    const damages = message.weapons.map((weapon) => weapon.damage);
    heaviest = damages.indexOf(Math.max(...damages));
    lead = message.weapons[heaviest].flight_ticks + message.latency_ms / message.tick_ms + 0.5;
  }
  if (message.type !== "act") {
    return {};
  }
  if (message.saucer.speed * lead < message.saucer.distance) {
    return { sleep: { lead_ticks: lead } };
  }
  return { fire: [heaviest], sleep: {} };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});
