"""Reports as text, as a page and in a notebook."""

from html.parser import HTMLParser

import pytest
from matplotlib.figure import Figure

from gridsim import compare, parse_map, plot, report
from gridsim.display.report.figures import figures
from gridsim.display.report.text import as_text
from gridsim.display.terminal import Pen
from tests.reporting.encounters import drawn, levels

NAMES = "<script>", "$x$"
MORE = f"{NAMES[0]}: at A1, side <b>\n{NAMES[1]}: at G3, side $y$, range 30\n"


@pytest.fixture(scope="module")
def found():
    map = drawn("...#... ....... ...#...", MORE + levels("2222222 2222222 0222222"))
    return report(map, runs=20, approach=NAMES[:2])


@pytest.fixture(scope="module")
def page(found):
    return found.to_html()


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]

    @property
    def titles(self):
        titles = (image["alt"] for image in self.all("img"))
        return list(dict.fromkeys(each for each in titles if "typical run" not in each))


def test_the_page_opens_with_the_heat_map_and_asks_for_nothing(found, page):
    parsed = Parsed(page)
    titles = [title for each in found.findings for title in figures(each)]
    assert len(titles) >= 4
    assert parsed.titles == ["Where the fight happens", *titles]
    assert all(image["src"].startswith("data:image/png;base64,") for image in parsed.all("img"))
    assert not any("href" in attributes for _, attributes in parsed.tags)
    assert all(sentence in parsed.text for sentence in found.summary)


def test_names_stay_text(found, page):
    for html in (page, found._repr_html_(), found.play._repr_html_()):
        parsed = Parsed(html)
        assert parsed.all("script") == [{"type": "module"}]  # the controls of the run
        assert all(name in parsed.text for name in NAMES)
    title, overlays = next(iter(figures(found.approaches).items()))
    ax = plot(found.map, Figure().subplots(), title=title, overlays=overlays)
    assert ax.get_title() == "<script> to $x$"
    assert not any(t.get_parse_math() for t in (ax.title, *ax.texts) if "$" in t.get_text())


def test_every_side_and_every_approach_has_its_picture():
    arms = "##.## ##.## ##.## ..... ##.## ##.## ##.##"
    starts = zip("PQRST", ("C1", "A4", "E4", "C7", "C6"), "abcde", strict=True)
    more = "\n".join(f"{name}: at {at}, side {side}, range 5" for name, at, side in starts)
    found = report(
        drawn(arms, more), only="approaches, chokepoints, exposure", approach=list("PQRST")
    )
    assert [len(figures(each)) for each in (found.approaches, found.exposure)] == [5, 5]
    marked = {
        (title, tuple(marks.squares))
        for title, (_, *all_marks) in figures(found.chokepoints).items()
        for marks in all_marks
    }
    assert len(marked) > 4
    assert marked == {
        (f"Chokepoints {e.between}", tuple(e.area.squares)) for e in found.chokepoints.found
    }


def test_a_comparison_pairs_its_pictures_by_what_they_show():
    before, after = (drawn("A...X", A=shot, X="range 20") for shot in ("range 10", ""))
    assert Parsed(compare(before, after, only="exposure, ledges").to_html()).titles == [
        "Under fire from us: before",
        "Under fire from us: after (none)",
        "Under fire from them: before",
        "Under fire from them: after",
    ]


def test_text_fits_the_terminal_and_leaves_out_what_is_empty_unless_asked(found):
    assert max(map(len, as_text(found, Pen(width=60)).splitlines())) <= 60
    whole, asked = (str(report(drawn("A.X"), runs=5, **how)) for how in ({}, {"only": "exposure"}))
    assert "Exposure" not in whole and "stands still, with no" not in whole
    assert "No one has a ranged attack." in asked


def test_no_control_character_gets_into_the_page():
    page = report(parse_map("Red \x1b[31m cave\n[terrain]\n..."), only="contact").to_html()
    assert "[31m cave" in page
    assert "\x1b" not in page
