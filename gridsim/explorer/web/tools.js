// The tools, in their order on the screen.
//
// A tool has a `name`, an `icon`, a `key`, a `hint` and a `panel` of options. `down` starts a
// gesture, which may have `move`, `up`, `cancel`, `draw` and `preview`. `cursor` draws what a
// press would do.

import { artTool } from "./tool-art.js";
import { creatureTool } from "./tool-creature.js";
import { heightTool, terrainTool } from "./tool-ground.js";
import { areaTool, linkTool, placeTool } from "./tool-marks.js";
import { eraseTool, selectTool } from "./tool-select.js";
import { wallTool } from "./tool-wall.js";

export const makeTools = () =>
  [
    selectTool,
    terrainTool,
    heightTool,
    wallTool,
    creatureTool,
    areaTool,
    placeTool,
    linkTool,
    eraseTool,
    artTool,
  ].map((make) => make());
