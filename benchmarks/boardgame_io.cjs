// The game of small_game.py on boardgame.io, as its server or as the players of its tables.
//   node boardgame_io.cjs serve PORT
//   node boardgame_io.cjs play PORT TABLES MOVES

const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Server } = require("boardgame.io/server");

const [role, port, tables, moves] = process.argv.slice(2);

/** @param {{Shuffle: (cards: number[]) => number[]}} random */
function dealt(random) {
  const deck = random.Shuffle([...Array(52).keys()]);
  return { pile: [], hands: [0, 1, 2, 3].map((seat) => deck.slice(13 * seat, 13 * seat + 13)) };
}

const game = {
  name: "small",
  disableUndo: true,
  setup: ({ random }) => dealt(random),
  turn: { minMoves: 1, maxMoves: 1 },
  playerView: ({ G, playerID }) => ({
    pile: G.pile,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.length)),
  }),
  moves: {
    lay: {
      client: false,
      move: ({ G, playerID, random }) => {
        G.pile.push(G.hands[playerID].pop());
        if (G.pile.length === 52) Object.assign(G, dealt(random));
      },
    },
  },
};

/** @param {string} matchID @returns {Promise<void>} Once the table has made all of its moves. */
function play(matchID) {
  return new Promise((done) => {
    for (const playerID of ["0", "1", "2", "3"]) {
      const multiplayer = SocketIO({
        server: `127.0.0.1:${port}`,
        socketOpts: { transports: ["websocket"] },
      });
      const client = Client({ game, numPlayers: 4, matchID, playerID, multiplayer, debug: false });
      let answered = -1;
      client.subscribe((state) => {
        if (!state || state.ctx.currentPlayer !== playerID || state._stateID === answered) return;
        answered = state._stateID;
        if (answered >= Number(moves)) done();
        else setImmediate(client.moves.lay);
      });
      client.start();
    }
  });
}

if (role === "serve") {
  Server({ games: [game], origins: false }).run({ port: { port: Number(port), host: "127.0.0.1" } }, () =>
    console.error("ready"),
  );
} else {
  const names = Array.from({ length: Number(tables) }, (_, n) => `${process.pid}-${n}`);
  Promise.all(names.map(play)).then(() => process.exit());
}
