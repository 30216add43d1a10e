"""What a GM would act on in the opening rounds, each in a sentence with its remedy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gridsim.base.words import counted, few, the
from gridsim.reporting.crossings import between_sides
from gridsim.reporting.encounter import Encounter
from gridsim.reporting.finding import Lead, Weight, named, sentence, the_side, verb
from gridsim.rounds.answers import Feature, Jam, Play
from gridsim.rounds.features import UNBUILT, Part
from gridsim.rounds.words import USUALLY, how_long, turns_lost, usually
from gridsim.world.creature import Creature
from gridsim.world.geometry import steps_apart
from gridsim.world.squares import SQUARE_FEET, Square

OFTEN = 0.25  # of runs
SLOW = 3  # a first attack in this round means two rounds of only walking

_SELDOM, _HARDLY = 0.4, 0.05
_LOST = 0.75  # rounds a run, on average, that a jam must cost
_MOST_NAMED = 3
_NEAR = 2  # squares
_APART = 4  # squares, between two melees
_RIVAL = 0.6  # of the thickest melee's share, for another to be named
_SLOWING = ("climb", "swim", "door", "ford")
# How many of each kind in a run are worth a word, what one is called, and what to do about it.
_MISHAPS = {
    "lost": (0.02, "such fall", "decide now what that means, or give the drop a depth"),
    "trap": (0.15, "sprung trap", "have it ready"),
    "fall": (0.2, "fall", "have the fall ready, or lower the DC"),
    "hazard": (0.25, "such hurt", "have the damage ready"),
}


def leads(play: Play, encounter: Encounter) -> Iterator[Lead]:
    """The encounter is searched only to say why someone has no way to the fight."""
    arrivals = sorted(min(each.enters for each in side) for side in encounter.sides.values())
    begins = arrivals[1] if arrivals[1:] else 0  # the first round with two sides on the map
    if begins > play.rounds:
        words = f"No enemy is on the map before round {begins}: play more rounds to see the fight."
        yield Lead(Weight.BROKEN, words)
    present = [each for each in encounter.creatures if 0 < begins <= play.rounds >= each.enters]
    fighters = [each for each in present if not each.go]
    first = {each: usually(play.attacks_by[each.name]) for each in fighters}
    stuck = [each for each in fighters if not first[each] and _has_no_way(play, each)]
    opens = min(filter(None, first.values()), default=None)
    if stuck:
        yield _stuck(play, encounter, stuck, everyone=not opens)
    if opens or (fighters and not (stuck or play.arrives_by)):
        yield _pace(play, begins, opens, [each for each in fighters if each not in stuck])
    told = {each.name for each in stuck}
    for waiting, lead in _unanswered(play, first):
        told.update(waiting)
        yield lead
    jams = [each for each in play.jams if turns_lost(each) >= _LOST]
    if jams:
        yield _jammed(jams)
    told.update(each.who for each in jams)
    # One whose quarry leaves is not late: it has been outrun.
    told.update(each.name for each in fighters if _hunts_a_leaver(play, each))
    if opens:
        rest = {each: round for each, round in first.items() if each.name not in told}
        yield from _idle(play, opens, rest)
        yield from _left_out(
            play, [e.name for e, at in rest.items() if at and at - e.enters < SLOW - 1]
        )
    yield from _leavers(play)
    yield from _mishaps(play)
    if opens:
        yield from _unused(play, encounter)


def whereabouts(play: Play) -> str:
    """As in "near H6, by the bridge". Initiative may put the melee in either of two places."""
    top = play.map.locate(play.thickest)
    shares = {play.map.locate(name): share for name, share in play.melee_squares.items()}
    apart = (at for at in shares if at.floor != top.floor or steps_apart(at, top) > _APART)
    rival = max(apart, key=shares.__getitem__, default=None)
    if rival and shares[rival] >= max(OFTEN, _RIVAL * shares[top]):
        return f"{_near(play, top, ' ({})')} and {_near(play, rival, ' ({})')}"
    return _near(play, top)


def _near(play: Play, square: Square, landmark: str = ", {}") -> str:
    map = play.map
    marks = [(at, the(place)) for place, at in map.places.items()]
    for each in play.features:
        if each.kind in ("bridge", "door", "ford") and each.share >= OFTEN:
            marks += [(map.locate(at), f"the {each.kind}") for at in each.squares]
    near = [
        (steps_apart(square, at), mark)
        for at, mark in marks
        if steps_apart(square, at) <= _NEAR
        and abs(map.height_at(at) - map.height_at(square)) <= SQUARE_FEET
    ]
    return f"near {map.name(square)}" + (landmark.format(f"by {min(near)[1]}") if near else "")


def _has_no_way(play: Play, creature: Creature) -> bool:
    return play.no_way.get(creature.name, 0) >= USUALLY


def _stuck(play: Play, encounter: Encounter, stuck: Sequence[Creature], everyone: bool) -> Lead:
    creature = stuck[0]
    aim = creature.attack.casefold()
    enemies = encounter.enemies(creature)
    enemy = next((e for e in enemies if aim in (e.name.casefold(), e.side.casefold())), enemies[0])
    who = f"{named(each.name for each in stuck)} {verb(stuck, 'is', 'are')}"
    who += " usually" * any(play.attacks_by[each.name][-1] for each in stuck)
    words = "There is no fight" if everyone else f"{who} cut off from the fight"
    if not encounter.meeting(creature, enemy).routes:
        reason = encounter.obstacle(creature, enemy)[0]
        which = creature.name if everyone or len(stuck) > 1 else "it"
        words += f", as {which} cannot get to {enemy.name} ({reason})"
    return Lead(Weight.BROKEN, f"{words}: open a way, or change where they start.")


def _pace(play: Play, begins: int, opens: int | None, fighters: Sequence[Creature]) -> Lead:
    melee, closer = usually(play.melee_by), "start the sides closer"
    if slow := [e for e in play.features if e.kind in _SLOWING and e.share >= USUALLY]:
        closer += f", or make the {slow[0].name} easier"
    expected = begins + SLOW - 1
    if not opens:
        remedy = "have someone advance" if all(each.hold for each in fighters) else closer
        words = f"Usually no one attacks in the first {counted(play.rounds, 'round')}: {remedy}."
        return Lead(Weight.BROKEN, words)
    if opens >= expected:
        words = f"Usually no one attacks until round {opens}: {closer}."
    elif not melee:
        shooting = all(each.range and not each.melee for each in fighters)
        remedy = 'break the lines of fire, or mark someone "melee"' if shooting else closer
        blows = f"melee only {_in(play.melee_by[-1])}" if play.melee_by[-1] else "no melee"
        words = f"It is a shooting match, with {blows}: if that is not the idea, {remedy}."
    elif melee >= expected:
        words = f"There is only shooting until melee starts in round {melee}, {whereabouts(play)}"
        words += f": {closer}."
    else:
        words = f"Melee usually starts in round {melee}, and is thickest {whereabouts(play)}"
        words += ": put any cover or hazard that should matter there."
    return Lead(Weight.PACE, words)


def _jammed(jams: Sequence[Jam]) -> Lead:
    worst = max(jams, key=turns_lost)
    words = f"{worst.who} is stuck behind {named(worst.behind[:2])} at {worst.square}"
    words += f" {_in(worst.share)}, {how_long(worst)}"
    if too := [each.who for each in jams if each is not worst]:
        words += f", and {named(too)} also {verb(too, 'waits', 'wait')}"
    return Lead(Weight.IDLE, f"{words}: widen the way there, or add another.")


def _unanswered(play: Play, first: dict[Creature, int | None]) -> Iterator[tuple[list[str], Lead]]:
    """A side that is shot at for two rounds or more before any of it attacks, and who then does."""
    sides = defaultdict(list)
    for creature in first:
        sides[creature.side.casefold()].append(creature)
    for side in sides.values():
        hit = min(filter(None, (usually(play.attacked_by[e.name]) for e in side)), default=None)
        # Each of them may seldom be the first to answer, where one of them usually does.
        foes = [e for e in play.cast if e.opposes(side[0])] if len(sides) == 2 else []
        answers = *map(first.get, side), *(usually(play.attacked_by[e.name]) for e in foes)
        answer = min(filter(None, answers), default=None)
        if hit and (answer or play.rounds + 1) - hit >= SLOW - 1:
            back = (
                f"until round {answer}"
                if answer
                else f"in the first {counted(play.rounds, 'round')}"
            )
            words = f"attacks on {the_side(side[0].side)} start in round {hit}"
            back = f"usually with none in return {back}"
            remedy = "give them cover on the way, or something to shoot with"
            soonest = [each.name for each in side if first[each] == answer]
            yield soonest, Lead(Weight.PACE, sentence(f"{words}, {back}: {remedy}"))


def _idle(play: Play, opens: int, first: dict[Creature, int | None]) -> Iterator[Lead]:
    """Those who have nothing to do for two rounds, while others fight."""
    late = defaultdict(list)
    for creature, round in first.items():
        when = round or play.rounds + 1
        early = play.attacks_by[creature.name][: creature.enters + SLOW - 2]
        waits = early[-1] < _SELDOM and when - creature.enters + 1 >= SLOW
        # One that holds is well placed if the fight comes to it in the end.
        if waits and when - opens > (opens >= SLOW) and not (creature.hold and round):
            late[creature.hold].append((when, creature.name))
    for holds, idlers in sorted(late.items()):
        names, soonest = [name for _, name in sorted(idlers, reverse=True)], min(idlers)[0]
        later = " or later" * (max(idlers)[0] > soonest)
        until = f"until round {soonest}{later}"
        until = until if soonest <= play.rounds else f"in the first {counted(play.rounds, 'round')}"
        them = verb(names, names[0], "them")
        if holds:
            words = f"{verb(names, 'holds', 'hold')} with no one to attack {until}"
            remedy = f"post {them} where the fight is"
        else:
            words = f"usually {verb(names, 'makes', 'make')} no attack {until}"
            remedy = f"start {them} nearer, or give {them} a quicker way in"
        yield Lead(Weight.IDLE, f"{named(names)} {words}: {remedy}.")


def _left_out(play: Play, names: Sequence[str]) -> Iterator[Lead]:
    """Those who usually fight, but often do not."""
    shares = {name: 1 - play.attacks_by[name][-1] for name in names}
    late = {each.name for each in play.cast if each.enters + SLOW > play.rounds}
    if idle := [name for name in names if shares[name] >= OFTEN and name not in late]:
        least, most = (_in(pick(shares[name] for name in idle)) for pick in (min, max))
        often = least + " or more" * (least != most)
        words = f"{named(idle)} {verb(idle, 'makes', 'make')} no attack at all {often}"
        them = verb(idle, idle[0], "them")
        yield Lead(Weight.IDLE, f"{words}: give {them} a way to wherever the fight goes.")


def _hunts_a_leaver(play: Play, creature: Creature) -> bool:
    quarry = play.map.find_creature(creature.attack)
    return bool(quarry and quarry.go and usually(play.arrives_by[quarry.name]))


def _leavers(play: Play) -> Iterator[Lead]:
    for creature in [each for each in play.cast if each.go][:2]:
        name, goal = creature.name, the(creature.go)
        if not (round := usually(play.arrives_by[name])):
            far = f"in the first {counted(play.rounds, 'round')}: move it nearer, or clear the way"
            words = "at all: open a way" if _has_no_way(play, creature) else far
            yield Lead(Weight.IDLE, f"{name} usually cannot get to {goal} {words}.")
            continue
        words = f"{name} usually gets to {goal} by round {round}"
        provoked = sum(e.share for e in play.mishaps if (e.who, e.kind) == (name, "attack"))
        if (attacked := play.attacked_by[name][-1]) < USUALLY:
            words += (
                ", for no more than opportunity attacks"
                if provoked >= OFTEN
                else " without being attacked"
            )
            words += ": if that should be stoppable, put someone in the way"
        else:
            words += f', but is attacked first {_in(attacked)}: "chase" gives the odds of a catch'
        yield Lead(Weight.PACE, f"{words}.")


def _mishaps(play: Play) -> Iterator[Lead]:
    for kind, (least, noun, remedy) in _MISHAPS.items():
        found = [each for each in play.mishaps if each.kind == kind]
        if (in_a_run := sum(each.share for each in found)) >= least:
            who, _, what, square, _, share, damage = found[0]
            words = f"{who} {what}, near {square}, {_in(share)}"
            words += f", for {damage:.0f} damage" if kind != "lost" and damage >= 1 else ""
            if in_a_run > 1.5 * share:
                often = f"{counted(round(in_a_run), noun)} a run"
                seldom = f"one {noun} every {1 / in_a_run:.0f} runs"
                words += f" (in all, about {often if in_a_run > 2 / 3 else seldom})"
            yield Lead(Weight.DANGER, f"{words}: {remedy}.")


def _unused(play: Play, encounter: Encounter) -> Iterator[Lead]:
    built = [each for each in play.features if each.kind not in UNBUILT and not each.secret]
    used = [_part(play, each) for each in built if each.share >= _HARDLY]
    idle = (_part(play, each) for each in built if each.share < _HARDLY)
    parts = [each for each in idle if not any(map(each.is_one_with, used))]
    doors = [each for each in parts if each.kind in ("door", "link")]
    names = {each.name for each in {*parts} - {*doors} | {*between_sides(encounter, doors)}}
    unused = [each for each in built if each.name in names]
    who = "Hardly anyone" if any(each.share for each in unused) else "No one"
    if unused:
        what = few((f"the {each.name}" for each in unused), _MOST_NAMED - 1, "or", "other ways")
        remedy = f"make {verb(unused, 'it', 'each')} the quickest way to something, or cut it"
        yield Lead(Weight.GROUND, f"{who} uses {what}: {remedy}.")


def _part(play: Play, feature: Feature) -> Part:
    return Part(feature.kind, feature.name, list(map(play.map.locate, feature.squares)))


def _in(share: float) -> str:
    """No more finely than the dice can tell."""
    if share > 0.95:
        return "in every run" if share == 1 else "in nearly every run"
    step = 5 if share >= 0.1 else 1
    return f"in about {step * round(100 * share / step)}% of runs"
