// Finding moves among the legal ones.

/** The moves that have all the fields of `pattern`: `matching(moves, { type: "plant", from: [0, 3] })`. */
export function matching(moves, pattern) {
  const fields = Object.entries(pattern).map(([name, value]) => [name, JSON.stringify(value)]);
  return moves.filter((move) => fields.every(([name, value]) => JSON.stringify(move[name]) === value));
}

/** The first such move, or undefined. */
export function findMove(moves, pattern) {
  return matching(moves, pattern)[0];
}

/** The server's label for one of the legal moves. */
export function textOf(game, move) {
  return game.you.move_texts[game.you.legal_moves.indexOf(move)];
}
