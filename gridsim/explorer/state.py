"""What the browser's controls show of the file and of the question."""

import re
from collections.abc import Mapping

from gridsim.base.limits import MAX_FEET, MAX_TURNS
from gridsim.explorer.motifs import Data
from gridsim.explorer.opening import USUAL_SIZE, blank_text
from gridsim.explorer.question import Question
from gridsim.explorer.work import Work, free_file
from gridsim.world.art import PICTURE_SUFFIXES

_LONGEST_NAME = 40


def file_state(work: Work) -> Data:
    file, written = work.file, bool(work.own) and work.file.exists()
    title = "-".join(re.findall(r"\w+", work.draft.map.title.lower()))[:_LONGEST_NAME]
    suggested = file.with_stem(title) if title and file.stem == "untitled" else file
    return {
        "name": file.name,
        "path": str(file),
        "folder": str(file.parent),
        "suggested": free_file(suggested).name,
        "own": bool(work.own),
        "written": written,
        "unsaved": work.unsaved,
        "restored": work.restored,
        "conflict": work.conflict,
        "loadable": work.loadable,
        "trouble": work.trouble,
        # These two say what the page should open with.
        "blank": not written and work.draft.text == blank_text(*USUAL_SIZE),
        "lining": work.origin.lower().endswith(PICTURE_SUFFIXES) and not work.unsaved,
    }


def question_state(question: Question, choices: Mapping[str, object]) -> Data:
    """`choices` are the creatures that it can be about, by what the menu calls them."""
    finder = question.finder
    asked = finder.creature.name if isinstance(question.creature, str) else question.creature
    return {
        "creatures": list(choices),
        "chosen": list(choices.values()).index(asked),
        "name": finder.creature.name,
        "origin": question.origin,
        "start": question.start,
        "goal": question.goal and finder.map.locate(question.goal),
        "floor": question.floor,
        "turns": int(question.turns),
        "mostTurns": MAX_TURNS,
        "dash": bool(question.dash and question.can_dash),
        "canDash": question.can_dash,
        "risk": float(question.risk),
        "damage": min(float(question.keywords.get("damage", 0)), MAX_FEET),
        "rules": finder.rules.name,
    }
