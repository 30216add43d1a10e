// The map as it lies on the screen: floors side by side, with bridges over the ground.
// A square is [row, column, floor], and a point is in squares from the sheet's top left.

const GAP = 2;

export const columnName = (column) =>
  (column >= 26 ? columnName(Math.floor(column / 26) - 1) : "") +
  String.fromCharCode(65 + (column % 26));

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Sheet {
  /** `only` is the one floor to show, or null. `aspect` is that of the window. */
  constructor(map, only, aspect) {
    Object.assign(this, map);
    // A stroke is drawn on these copies until Python has answered.
    this.looks = [...map.looks];
    this.floors = map.floors.map((floor) => ({
      ...floor,
      terrain: [...floor.terrain],
      heights: [...floor.heights],
      walls: [...floor.walls],
    }));
    this.creatures = map.creatures.map((creature) => ({ ...creature }));
    this.decks = only === null ? map.decks : [];
    const shown =
      only === null ? [...map.floors.keys()].filter((n) => !map.decks.includes(n)) : [only];
    const [wide, high] = [map.columns + GAP, map.rows + GAP];
    const scale = (n) => Math.min(aspect / (n * wide), 1 / (Math.ceil(shown.length / n) * high));
    const across = shown
      .map((_, n) => n + 1)
      .reduce((best, n) => (scale(n) > scale(best) ? n : best));
    this.panels = shown.map((floor, n) => ({
      floor,
      x: (n % across) * wide,
      y: Math.floor(n / across) * high,
    }));
    this.width = across * wide - GAP;
    this.height = Math.ceil(shown.length / across) * high - GAP;
  }

  /** Most answers leave the ground as it has been drawn, which is the most work to draw again. */
  hasGroundOf(other) {
    const ground = ({ floors, looks, panels, decks, art, usualHeight, slope }) => [
      floors.map(({ terrain, heights }) => [terrain, heights]),
      [looks, panels, decks, art, usualHeight, slope],
    ];
    return same(ground(this), ground(other));
  }

  panelOf(floor) {
    const own = this.decks.includes(floor) ? 0 : floor;
    return this.panels.find((panel) => panel.floor === own);
  }

  /** Where a square's top left corner is drawn. It is `faint` if its floor is not on show. */
  corner([row, column, floor]) {
    const panel = this.panelOf(floor);
    const { x, y } = panel ?? this.panels[0];
    return { x: x + column, y: y + row, panel, faint: !panel };
  }

  middle(square, span = 1) {
    const corner = this.corner(square);
    return { ...corner, x: corner.x + span / 2, y: corner.y + span / 2 };
  }

  index([row, column]) {
    return row * this.columns + column;
  }

  square(cell) {
    const size = this.rows * this.columns;
    return [Math.floor((cell % size) / this.columns), cell % this.columns, Math.floor(cell / size)];
  }

  look(floor, index) {
    return this.looks[this.floors[floor].terrain[index]];
  }

  /** The floor that the pointer acts on at one square of a panel. */
  top(panel, index) {
    return panel.floor || (this.decks.findLast((deck) => !this.look(deck, index).air) ?? 0);
  }

  /** The floor that is seen there, which through open air is a lower one. */
  seen(panel, index) {
    let floor = this.top(panel, index);
    while (floor && this.look(floor, index).air) floor--;
    return floor;
  }

  /** A point as a tool sees it. During a stroke it keeps to the floor where that began. */
  spot(point, begun) {
    const away = ({ x, y }) =>
      Math.max(x - point.x, point.x - x - this.columns, y - point.y, point.y - y - this.rows);
    const panel =
      begun?.panel ?? this.panels.reduce((best, each) => (away(each) < away(best) ? each : best));
    const [x, y] = [point.x - panel.x, point.y - panel.y];
    const within = (value, size) => Math.max(0, Math.min(size - 1, Math.floor(value)));
    const place = [within(y, this.rows), within(x, this.columns)];
    const floor = begun?.floor ?? this.top(panel, this.index(place));
    return {
      x,
      y,
      panel,
      floor,
      square: [...place, floor],
      inside: away(panel) < 0,
      near: away(panel) < 0.6,
    };
  }

  name([row, column, floor]) {
    return `${columnName(column)}${row + 1}${floor ? `@${this.floors[floor].name}` : ""}`;
  }

  floorName(floor) {
    return this.floors[floor].name || "Ground";
  }

  describe(square) {
    const [index, floor] = [this.index(square), square[2]];
    const look = this.look(floor, index);
    if (look.air && floor) return `${this.name(square)} · open air`;
    const height =
      look.solid || look.bottomless ? "" : ` · ${this.floors[floor].heights[index]} ft`;
    return `${this.name(square)} · ${look.caption}${height}`;
  }

  /** The creature, place, link or area at a spot, as { kind, name }. */
  thingAt(spot) {
    const [row, column] = spot.square;
    const here = (at, span = 1) =>
      at &&
      this.panelOf(at[2])?.floor === spot.panel.floor &&
      row >= at[0] &&
      row < at[0] + span &&
      column >= at[1] &&
      column < at[1] + span;
    if (!spot.inside) return null;
    const tokens = this.creatures.filter((each) => here(each.at, each.span));
    const creature = tokens.sort((a, b) => a.span - b.span || b.at[2] - a.at[2])[0];
    if (creature)
      return { kind: "creature", name: creature.name, at: creature.at, span: creature.span };
    const place = this.places.find((each) => here(each.at));
    if (place) return { kind: "place", name: place.name, at: place.at };
    for (const link of this.links) {
      const end = ["start", "end"].find((key) => here(link[key]));
      if (end) return { kind: "link", name: link.name, at: link[end], end };
    }
    return null;
  }

  areaAt(spot) {
    const cell = spot.floor * this.rows * this.columns + this.index(spot.square);
    const area = spot.inside && this.areas.findLast((each) => each.cells.includes(cell));
    return area ? { kind: "area", name: area.index } : null;
  }

  /** The piece of thin wall nearest to a spot, if it is close enough. */
  wallAt(spot, within) {
    let best = null;
    for (const wall of this.floors[spot.floor].walls) {
      const [x, y, toX, toY] = wall;
      const [across, down] = [toX - x, toY - y];
      const along = ((spot.x - x) * across + (spot.y - y) * down) / (across ** 2 + down ** 2);
      const share = Math.max(0, Math.min(1, along));
      const distance = Math.hypot(x + share * across - spot.x, y + share * down - spot.y);
      if (distance < within && along > 0 && along < 1) [best, within] = [wall, distance];
    }
    return best;
  }
}
