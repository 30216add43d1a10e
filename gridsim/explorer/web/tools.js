// The tools, in their order on the screen.
//
// A tool has a `name`, a `key`, a `hint` and a `panel` of options. `down` starts a gesture, which
// may have `move`, `up`, `cancel`, `draw` and `preview`. `cursor` draws what a press would do.
// While a tool that `asks` is in hand, the answers follow the pointer.

import { artTool } from "./tool-art.js";
import { creatureTool } from "./tool-creature.js";
import { heightTool, terrainTool } from "./tool-ground.js";
import { areaTool, linkTool, placeTool } from "./tool-marks.js";
import { eraseTool, selectTool } from "./tool-select.js";
import { wallTool } from "./tool-wall.js";

const TOOLS = {
  select: selectTool,
  terrain: terrainTool,
  height: heightTool,
  wall: wallTool,
  creature: creatureTool,
  area: areaTool,
  place: placeTool,
  link: linkTool,
  erase: eraseTool,
  art: artTool,
};

/** Each by its `id`, which is also its icon's. */
export const makeTools = () =>
  Object.fromEntries(Object.entries(TOOLS).map(([id, make]) => [id, { id, ...make() }]));
