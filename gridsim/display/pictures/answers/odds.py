"""The chance of having arrived, turn by turn."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from gridsim.base.words import percent
from gridsim.display.pictures.canvas.frame import add_heading, make_room, slot_size
from gridsim.display.pictures.canvas.legend import Swatch, add_legend
from gridsim.display.pictures.maps.motifs import pattern
from gridsim.display.pictures.style import BLUE, FAINT_INK, INK, PAPER, RED
from gridsim.planning.answers.odds import Odds

_MOST_BARS = 12
_TICKS = 14  # points under the axes
_EARLIER = "#a9d3ee"


def draw_odds(ax: Axes, odds: Odds, title: str, subtitle: str, legend: bool) -> None:
    """A bar for each turn, its dark part new in that turn, under a band for never arriving."""
    chances = np.array(odds.arrived_by or (0.0,))
    settled = int(np.argmax(chances >= chances[-1] - 0.005)) + 1
    first = max(1, odds.route.turns - 1)
    first = min(first, max(1, int(np.argmax(chances > 0))))
    last = min(len(chances), max(settled, odds.route.turns), first + 5 * _MOST_BARS)
    turns, by = np.arange(first, last + 1), chances[first - 1 : last]
    before = np.append(0, chances)[first - 1 : last]
    keys = {"arrives in this turn": Swatch(BLUE)}
    ax.bar(turns, by - before, 0.7, before, color=BLUE, gid="arrives", zorder=2)
    if before.any():
        ax.bar(turns, before, 0.7, color=_EARLIER, gid="arrived", zorder=2)
        keys["arrived earlier"] = Swatch(_EARLIER)
    if odds.never:
        ax.axhspan(1 - odds.never, 1, facecolor=PAPER, edgecolor=RED, hatch="//", lw=0, alpha=0.55)
        keys[f"never arrives: {percent(odds.never)}"] = Swatch(PAPER, pattern("hatch", RED))
    plate = {"facecolor": PAPER, "edgecolor": "none", "pad": 1}
    each = -(-len(turns) // _MOST_BARS)
    for turn, chance in zip(turns[::each], by[::each], strict=True):
        shown = percent(round(chance, 3) if 0.001 < chance < 0.999 else chance)
        ax.text(turn, chance + 0.025, shown, ha="center", size=8.5, color=INK, bbox=plate)
    margin = max(0.6, (4 - len(turns)) / 2)
    ax.set(xlim=(first - margin, last + margin), ylim=(0, 1.1), yticks=np.linspace(0, 1, 5))
    ticks = MaxNLocator(_MOST_BARS, integer=True, min_n_ticks=1).tick_values(first, last + 0.1)
    ticks = [int(tick) for tick in ticks if first <= tick <= last]
    ax.set_xticks(ticks, [f"turn {tick}" if len(ticks) < 9 else str(tick) for tick in ticks])
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylabel("arrived by the end of the turn", size=9, color=FAINT_INK)
    ax.tick_params(length=0, labelsize=8.5, labelcolor=FAINT_INK)
    ax.grid(axis="y", color="#e4e0d8", zorder=0)
    ax.spines[["top", "right", "left"]].set_visible(False)
    width = slot_size(ax)[0] * 1.1
    top = add_heading(ax, title, subtitle, width)
    bottom = add_legend(ax, list(keys.items()) if legend else [], width, below=_TICKS)
    make_room(ax, top, bottom + _TICKS)
