"""Whether to Dash and whether to roll, given what failure costs."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from gridsim.base.errors import LimitError
from gridsim.base.limits import MAX_WORK_FOR_A_VERDICT
from gridsim.base.words import counted, figure, listed, percent
from gridsim.planning.answers.odds import Odds
from gridsim.planning.answers.route import Route
from gridsim.planning.chances import HopelessError, best_play, exact_odds
from gridsim.planning.explain.advice import doing, feet_saved
from gridsim.planning.journey import Journey
from gridsim.planning.planner import Planner
from gridsim.rules.turns.model import dash_choices

_WORTH_SAYING = 0.005  # turns on average


class _Gamble(NamedTuple):
    row: int | None  # None for best play
    odds: Odds
    sure: Route | None  # the sure way that Dashes no more than it does

    @property
    def gain(self) -> float:
        """The turns that it saves on average, when it arrives at all."""
        if self.odds.expected_turns is None:
            return -inf
        return (self.sure.turns if self.sure else 0) - self.odds.expected_turns

    @property
    def hurts(self) -> bool:
        return self.odds.expected_damage > (self.sure or self.odds.route).damage


def verdict(planner: Planner, journey: Journey, routes: Sequence[Route]) -> str:
    """One line, for the rows of `options`."""
    sure = [route for route in routes if route.chance == 1]
    gambles: list[_Gamble] = []
    unweighed = "The rolls fail so often that it could take thousands of turns."
    try:
        gambles += _gambles(planner, journey, routes, sure)
    except LimitError:
        gambles, unweighed = [], "It is too far to weigh the rolls exactly. Try a nearer goal."
    if gambles:
        on_rolls = _on_the_best_gamble(gambles, routes, sure)
    elif len(sure) < len(routes):
        on_rolls = unweighed
    elif sure[-1].rolls:
        on_rolls = f"{doing(sure[-1])} cannot fail here."
    else:
        on_rolls = feet_saved(planner, journey, sure[-1]) or "No roll saves a turn."
    return on_rolls if routes[0].actions is not None else f"{_on_dashing(routes, sure)} {on_rolls}"


def _on_dashing(routes: Sequence[Route], sure: Sequence[Route]) -> str:
    dashing = [route for route in routes if route.trip.may_dash]
    if len(sure) > 1:
        return f"A Dash saves {_saving(*sure)}."
    if not dashing:
        return "A Dash saves no turn."
    if len(dashing) == len(routes):
        return "It takes a Dash."
    walking = next(route for route in routes if route not in dashing)
    if not sure and routes[0].turns < walking.turns:
        return f"A Dash saves {_saving(routes[0], walking)}."
    return (
        "A Dash makes it sure." if sure and sure[0] in dashing else "A Dash helps only with a roll."
    )


def _on_the_best_gamble(
    gambles: Sequence[_Gamble], routes: Sequence[Route], sure: Sequence[Route]
) -> str:
    best = max(
        gambles, key=lambda each: (-each.odds.never, bool(each.sure), not each.hurts, each.gain)
    )
    route = best.odds.route
    gamble = doing(route) + (" with a Dash" if route.trip.may_dash else "")
    if best.row is None:
        weighed = sum(each.row is not None for each in gambles) == len(routes) - len(sure)
        claim = "beats every row" if weighed else "does best"
        gamble = f"Best play (see plan) {claim}: {gamble[0].lower()}{gamble[1:]}"
    elif len(routes) - len(sure) > 1:
        gamble += f" (row {best.row})"
    stakes = list(_stakes(best))
    cost = f", and it {listed(stakes)}" if stakes else ""

    if best.sure is None:
        in_time = percent(best.odds.chance_by(route.turns))
        lead = "Otherwise it must roll." if sure else "There is no sure way."
        if best.row is None:
            return f"{lead} {gamble} takes {_average(best)}{cost}."
        return f"{lead} {gamble} takes {counted(route.turns, 'turn')} {in_time} of the time{cost}."
    if best.row and best.sure.turns == route.turns:
        return (
            f"{gamble} saves {_saving(route, best.sure)} {percent(route.chance)} of the time{cost}."
        )
    saving = "a turn or more" if best.odds.chance_by(best.sure.turns - 2) else "a turn"
    sooner = best.odds.chance_by(best.sure.turns - 1)
    when = f"{percent(sooner)} of the time"
    if sooner == 1:
        when = "even if a roll fails"
    elif sooner > route.chance and percent(sooner) != percent(route.chance):
        when += ", some failed rolls included"
    against = f"{_average(best)} against {best.sure.turns}"
    return f"{gamble} saves {saving} {when} ({against}){cost}: {_worth(best)}."


def _gambles(
    planner: Planner, journey: Journey, routes: Sequence[Route], sure: Sequence[Route]
) -> Iterator[_Gamble]:
    """The rows that can fail, and best play where it beats them."""
    rivals: list[tuple[float, float | None]] = []
    for dash in dash_choices(planner.rules):
        against = next((each for each in sure if each.trip.may_dash <= dash), None)
        rivals += [(0, against.turns)] if against else []
        plan = None
        with suppress(HopelessError):
            plan = best_play(planner, journey, dash)
        for row, odds in sorted(_weighed(routes, dash, _beats_all(plan, rivals)).items()):
            rivals.append((odds.never, odds.expected_turns))
            yield _Gamble(row, odds, against)
        if plan and _beats_all(plan, rivals):
            yield _Gamble(None, plan, against)


def _weighed(routes: Sequence[Route], dash: bool, hurried: bool) -> dict[int, Odds]:
    """By row, from the safest. Where best play can speak for the rest, only while that is quick."""
    risky = {row: route for row, route in enumerate(routes, 1) if route.chance < 1}
    weighed = {}
    for row in (row for row in reversed(risky) if risky[row].trip.may_dash == dash):
        most_work = MAX_WORK_FOR_A_VERDICT // len(risky) if hurried else None
        try:
            weighed[row] = exact_odds(risky[row], most_work)
        except HopelessError:
            continue
        except LimitError:
            if hurried:
                break
            raise
    return weighed


def _beats_all(plan: Odds | None, rivals: Sequence[tuple[float, float | None]]) -> bool:
    return bool(plan and plan.route.rolls and all(_beats(plan, *rival) for rival in rivals))


def _beats(plan: Odds, never: float, turns: float | None) -> bool:
    if plan.never != never:
        return plan.never < never
    return (plan.expected_turns or 0) < (turns or 0) - _WORTH_SAYING


def _average(gamble: _Gamble) -> str:
    return f"{counted(round(gamble.odds.expected_turns or 0, 2), 'turn')} on average"


def _stakes(gamble: _Gamble) -> Iterator[str]:
    odds = gamble.odds
    if odds.never:
        yield f"never arrives {percent(odds.never)} of the time"
    if odds.prone and not odds.route.prone:
        yield f"arrives prone {percent(odds.prone)} of the time"
    if gamble.hurts:
        yield f"takes {figure(odds.expected_damage)} damage on average"


def _worth(gamble: _Gamble) -> str:
    if gamble.odds.never:
        return "only for the desperate"
    if gamble.gain <= 0:
        return "not worth it"
    return "only if it can spare the hit points" if gamble.hurts else "worth it"


def _saving(quicker: Route, slower: Route) -> str:
    turns, actions = slower.turns - quicker.turns, slower.legs - quicker.legs
    saved = counted(turns, "turn") if turns else counted(actions, "action")
    return {"1 turn": "a turn", "1 action": "an action"}.get(saved, saved)
