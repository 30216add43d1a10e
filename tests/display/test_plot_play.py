"""Pictures of everyone moving: the heat map, and the typical run."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageSequence

from gridsim import GridsimError, chase, picture_bytes, play, plot, race, save_plot
from gridsim.display.animation import Stage
from gridsim.display.html import NOTEBOOK
from tests.reporting.encounters import drawn

HALL = drawn("A.......X #########", X="hold", more="[map]\nplayers: us")


def hottest(played):
    """The squares of the first row that are shaded, and the first entry of the legend."""
    ax = plot(played, Figure())
    (heat,) = (each for each in ax.get_children() if each.get_gid() == "heat")
    (shaded,) = heat.get_paths()
    row = "".join(".#"[shaded.contains_point((x + 0.5, 0.5))] for x in range(9))
    return row, ax.get_legend().get_texts()[0].get_text()


def test_the_heat_is_where_the_blows_the_runners_or_the_catches_are():
    assert hottest(play(HALL, 5)) == (".......##", "melee in 50-100% of runs")
    raced = race(drawn("A........ #########"), "D1", runs=5)
    assert hottest(raced) == ("####.....", "passed in 50-100% of runs")
    caught = chase(drawn("A.X...... #########"), "X", "I1", 5, order="A,X")
    assert hottest(caught) == ("..#......", "caught here in 50-100% of runs")


def test_tokens_come_and_go_with_their_creatures():
    map = drawn("A...X Y....", A="hold", X="go E2", Y="enters 2, hold")
    frames = Stage(play(map, 1, order="A,X,Y"), NOTEBOOK, "").frames()
    assert ["".join(sorted(each.spots)) for each in frames][:5] == ["AX", "AX", "A", "A", "AY"]


def test_the_gif_carries_the_mover_to_where_it_ends(tmp_path):
    save_plot(play(HALL, 5, order="A,X"), tmp_path / "run.gif")

    def blue_at(frame):
        """Its share of the way across. The legend is in the lower half."""
        red, _, blue = np.asarray(frame.convert("RGB"), int)[: frame.height // 2].transpose(2, 0, 1)
        return np.median(np.nonzero(blue - red > 120)[1]) / frame.width

    with Image.open(tmp_path / "run.gif") as gif:
        places = list(map(blue_at, ImageSequence.Iterator(gif)))
    assert len(set(np.round(places, 1))) > 4 and np.diff(places).min() > -0.02
    assert (places[0], places[-1]) == pytest.approx((0.5 / 9, 7.5 / 9), abs=0.04)


def test_only_a_run_is_animated_and_never_for_the_players():
    with pytest.raises(GridsimError, match="Only a play, a race or a chase"):
        picture_bytes(HALL, "gif")
    for format in ("gif", "png"):
        with pytest.raises(GridsimError, match="no players' version"):
            picture_bytes(play(HALL, 1), format, players=True)
