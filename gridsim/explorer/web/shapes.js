// Which squares a brush, a rectangle or a fill takes, as indexes into one floor.

export function rectangle(sheet, one, other) {
  const cells = [];
  const span = (axis, size) => [
    Math.max(0, Math.min(one[axis], other[axis])),
    Math.min(size - 1, Math.max(one[axis], other[axis])),
  ];
  const [[top, bottom], [left, right]] = [span(0, sheet.rows), span(1, sheet.columns)];
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) cells.push(sheet.index([row, column]));
  }
  return cells;
}

/** The top left and bottom right squares of a brush that is centred on a spot. */
export function brushAt({ x, y }, size) {
  const first = [Math.round(y - size / 2), Math.round(x - size / 2)];
  return [first, first.map((each) => each + size - 1)];
}

/** Points close enough together that a quick drag leaves no gaps. */
export function between(from, to, step = 0.3) {
  const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / step));
  return Array.from({ length: count }, (_, n) => {
    const share = (n + 1) / count;
    return { ...to, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
}

/** The squares of one value that join up with a square, as far as the thin walls. */
export function flood(sheet, square, valueAt) {
  const { rows, columns } = sheet;
  const walls = sheet.floors[square[2]].walls;
  const midpoints = new Set(walls.map(([x, y, toX, toY]) => `${x + toX} ${y + toY}`));
  const slanting = walls.filter(
    (wall) => wall.slice(0, 4).some((n) => n % 1) || (wall[0] !== wall[2] && wall[1] !== wall[3]),
  );
  const found = new Set([sheet.index(square)]);
  const value = valueAt(sheet.index(square));
  for (const index of found) {
    const [y, x] = [Math.floor(index / columns), index % columns];
    for (const [toX, toY] of [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ]) {
      const next = toY * columns + toX;
      if (toX < 0 || toY < 0 || toX >= columns || toY >= rows || found.has(next)) continue;
      if (valueAt(next) !== value || midpoints.has(`${x + toX + 1} ${y + toY + 1}`)) continue;
      const step = [x + 0.5, y + 0.5, toX + 0.5, toY + 0.5];
      if (!slanting.some((wall) => straddles(wall, step) && straddles(step, wall))) found.add(next);
    }
  }
  return [...found];
}

function straddles([x, y, toX, toY], [a, b, c, d]) {
  const side = (u, v) => (toX - x) * (v - y) - (toY - y) * (u - x);
  return side(a, b) * side(c, d) <= 0;
}
