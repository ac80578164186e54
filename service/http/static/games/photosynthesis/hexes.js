// The shape of the forest, and where its shadows fall.

export const HEIGHTS = { seed: 0, small: 1, medium: 2, large: 3 };

const SPAN = [-3, -2, -1, 0, 1, 2, 3];

export function leavesAt([q, r]) {
  return 4 - Math.max(Math.abs(q), Math.abs(r), Math.abs(q + r));
}

/** From the back row to the front, which is the order to paint them in. */
export const CELLS = SPAN.flatMap((r) => SPAN.map((q) => [q, r])).filter((cell) => leavesAt(cell) > 0);

export function sameCell(a, b) {
  return String(a) === String(b);
}

/** The hexes that a move names. */
export function cellsIn(move) {
  return [move?.cell, move?.from, move?.to].filter(Boolean);
}

export function pieceAt(state, cell) {
  return state.board.find((piece) => sameCell(piece.cell, cell));
}

/** The height of the highest tree whose shadow reaches `cell`, or 0. */
export function shadeAt(state, [q, r], [dq, dr]) {
  const heights = [1, 2, 3].map((distance) => {
    const height = HEIGHTS[pieceAt(state, [q - dq * distance, r - dr * distance])?.piece] ?? 0;
    return height >= distance ? height : 0;
  });
  return Math.max(...heights);
}

export function lightOf(state, { cell, piece }, direction) {
  return shadeAt(state, cell, direction) >= HEIGHTS[piece] ? 0 : HEIGHTS[piece];
}
