// The colours that the canvas draws in. Those of the map are the plots' own.

export const INK = "#26221f";
export const PARCHMENT = "#ede1c3";
export const EARTH = "#5c3d1e";
export const BLUE = "#0072b2";
export const GREEN = "#00805d";
export const RED = "#d55e00";
export const PURPLE = "#5d2e8c";

// Outlines: of what is picked or being drawn, of the pinned square, and of what would be erased.
export const ACCENT = "#ffb547";
export const PINNED = "#7cc4f2";
export const ERASING = "#ff7a6b";
