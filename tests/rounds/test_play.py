"""The opening rounds, on small maps whose answers can be worked by hand."""

import json
from dataclasses import replace

import pytest
from pytest import approx

from gridsim import LimitError, QueryError, for_players, load_map, parse_map, play
from gridsim.graph.build import Graphs
from gridsim.rounds import policies, solving, targets
from gridsim.rounds.answers import Jam
from tests.rounds.drawn import drawn, told, used

HERO, FOE = "Hero: at A1, side party", "side foes, hold"


def test_one_that_cannot_attack_yet_dashes_as_far_as_it_can():
    answer = play(drawn("." * 21, HERO, f"Foe: at U1, {FOE}"))
    assert told(answer, "Hero")[:3] == ["Dashes to M1.", "Dashes to T1.", "attacks Foe."]
    assert answer.attacks_by["Hero"] == (0, 0, 1, 1, 1, 1)


def test_in_pathfinder_it_keeps_one_action_for_the_blow():
    near, far = (
        play(drawn("." * 15, HERO, f"Foe: at {at}, {FOE}"), rules="pf2e") for at in ("N1", "O1")
    )
    assert (near.attacks_by["Hero"][0], far.attacks_by["Hero"][:2]) == (1, (0, 1))


def test_it_goes_for_the_enemy_that_it_can_attack_soonest_and_not_the_nearest():
    creatures = "Hero: at F1, side party", f"Near: at H1, {FOE}", f"Far: at A1, {FOE}"
    answer = play(drawn("......#.. ######### .........", *creatures))
    assert told(answer, "Hero")[0] == "moves to B1 and attacks Far."


@pytest.mark.parametrize("aim", ["Pip", "the rogues"])
def test_with_one_enemy_named_it_passes_the_others(aim):
    creatures = "Guard: at C2, side party, hold", "Pip: at F1, side rogues, hold"
    answer = play(drawn("...... ......", f"Orc: at A1, side orcs, attack {aim}", *creatures))
    assert told(answer, "Orc")[0].endswith("attacks Pip.")
    assert [each.what for each in answer.mishaps] == ["provokes Guard"]


def test_one_with_somewhere_to_go_leaves_the_map():
    map = drawn("." * 15, "Scout: at B1, side a, go to exit", more="[places]\nexit: O1")
    answer = play(map)
    assert answer.arrives_by == {"Scout": (0, 1, 1, 1, 1, 1)}
    assert len(answer.story) == 2 and answer.story[1][0].after.at is None


def test_a_latecomer_whose_square_is_taken_comes_on_beside_it():
    creatures = "Late: at D1, side foes, enters 2, hold", f"Foe: at E1, {FOE}"
    answer = play(drawn(".....", HERO, *creatures), order="Hero")
    assert told(answer, "Hero")[0] == "moves to D1 and attacks Foe."
    assert [turn.path for turn in answer.story[1] if turn.who == "Late"] == [("C1",)]


def test_a_shooter_moves_only_as_far_as_it_must():
    answer = play(drawn("." * 12, f"{HERO}, range 40", f"Foe: at L1, {FOE}"))
    assert told(answer, "Hero")[:2] == ["moves to D1 and shoots at Foe.", "shoots at Foe."]
    assert (answer.shots["Hero"], answer.melee_by[-1]) == (6, 0)


def test_a_shooter_takes_cover_that_costs_no_turn():
    legend, creatures = (
        "[legend]\nc: crates, cover half",
        (f"{HERO}, range 80", f"Foe: at L1, {FOE}"),
    )
    answer = play(
        drawn("............ ............ ............ ..c.........", *creatures, more=legend)
    )
    first, second = (turns[[t.who for t in turns].index("Hero")] for turns in answer.story[:2])
    assert first.ranged and first.path[-1] in ("A4", "B4") and len(second.path) == 1


def test_melee_closes_in_and_shoots_only_with_no_way_to():
    hero = f"{HERO}, range 80, melee"
    assert play(drawn(".......", hero, f"Foe: at G1, {FOE}")).melee_by[0] == 1
    assert play(drawn("._____.", hero, f"Foe: at G1, {FOE}")).shots["Hero"] == 6


def test_a_queue_closes_up_and_is_told_as_a_jam():
    creatures = "Third: at A1, side us", "Second: at B1, side us", "First: at C1, side us"
    answer = play(drawn("." * 9, *creatures, f"Foe: at I1, {FOE}"), order="First, Second, Third")
    assert [turn.path[-1] for turn in answer.story[-1]] == ["H1", "G1", "F1", "I1"]
    assert answer.jams[0] == Jam("Second", ("First",), "G1", 1, 6)
    assert answer.jams[1][:3] == ("Third", ("First", "Second"), "F1")


def test_no_one_leaps_a_chasm_to_get_round_a_friend():
    creatures = "Back: at A1, side us, strength 13", "Front: at E1, side us", f"Foe: at F1, {FOE}"
    answer = play(drawn("....... .#####. ...___.", *creatures))
    assert not answer.mishaps and answer.jams[0].who == "Back"


def test_it_goes_round_an_enemy_who_holds_the_door():
    creatures = "Scout: at A1, side us, go E1", f"Foe: at C1, {FOE}"
    answer = play(drawn("..... .###. .###. .....", *creatures))
    assert answer.arrives_by["Scout"][0] == 1 and "C4" in answer.used_squares


def test_a_door_stays_open_for_one_with_no_hands():
    creatures = "Keeper: at B1, side us, go G1", "Dog: at A1, side us, no hands, go G1"
    for map in (
        drawn("...+...", *creatures),
        drawn(".......", *creatures, more="[walls]\nC1: east, door"),
    ):
        answer = play(map, order="Dog, Keeper")
        assert answer.arrives_by["Dog"][:2] == (0, 1) and answer.story[0][1].opened == ("D1",)


def test_a_door_that_is_forced_is_forced_for_all():
    creatures = "Ann: at A1, side us, go E1", "Bob: at B1, side us, go E1"
    map = drawn("..D..", *creatures, more="[legend]\nD: gate, door stuck, force 11")
    answer = play(map, runs=1000, seed=1, order="Bob, Ann")
    assert answer.arrives_by["Bob"][0] == approx(0.5, abs=0.05)
    assert answer.arrives_by["Ann"][0] == approx(0.75, abs=0.05)  # she tries it if he fails


def test_an_enemy_has_one_reaction_until_its_next_turn():
    creatures = "Ann: at A1, side us, go F1", "Bob: at B1, side us, go F1", f"Foe: at D2, {FOE}"
    map = drawn("...... ###.##", *creatures)
    provoking = (play(map, order=order).mishaps for order in ("Bob, Ann, Foe", "Bob, Foe, Ann"))
    assert [[each.who for each in mishaps] for mishaps in provoking] == [["Bob"], ["Ann", "Bob"]]


def test_a_teleport_is_good_once():
    answer = play(drawn(".___.___.", "Mage: at A1, teleport 20, go I1"))
    assert answer.arrives_by["Mage"][-1] == 0
    answer = play(drawn("." * 31, "Mage: at A1, teleport 30, go AE1"))
    assert "".join(told(answer, "Mage")).count("teleports") == 1


def test_a_turn_starts_where_the_last_ended_on_a_cliff():
    answer = play(drawn("..", "Climber: at A1, go B1", levels="09"))
    assert [turns[0].after.altitude for turns in answer.story] == [20, 40, 0]
    assert answer.arrives_by["Climber"][:3] == (0, 0, 1)


def test_a_flier_stays_in_the_air_between_turns():
    answer = play(drawn("." + "_" * 15 + ".", "Owl: at A1, speed 5, fly 30, go Q1"))
    assert told(answer, "Owl") == ["flies to M1.", "flies to Q1 and arrives."]


def test_one_that_is_prone_beside_its_enemy_stands_up():
    answer = play(drawn("..", f"{HERO}, prone", f"Foe: at B1, {FOE}"))
    assert told(answer, "Hero")[:2] == ["stands up and attacks Foe.", "attacks Foe."]


def test_falls_are_counted_with_their_damage():
    legend = "[legend]\np: pit, like _, depth 20, cliff impossible"
    map = drawn("...ppp.", "Ann: at A1, strength 13, athletics +3, go G1", more=legend)
    answer = play(map, runs=1000, seed=1)
    (fall,) = answer.mishaps
    assert (fall.kind, fall.square, fall.damage) == ("fall", "F1", 7)
    assert fall.share == approx(0.55, abs=answer.margin) == answer.no_way["Ann"]


def test_without_rolls_none_is_tried():
    map = drawn("...___.", "Ann: at A1, strength 13, athletics +3, go G1")
    assert play(map, rolls=False).no_way == {"Ann": 1}


def test_features_that_are_never_used_are_listed():
    terrain = "..~~~.. ....... ..~~~.. ..www.. ..~~~.. #+##### ......."
    links = "[links]\nferry: from A5, to G5, feet 100"
    answer = play(drawn(terrain, "Ann: at A2, go G2", more=links))
    shares = used(answer)
    assert shares.pop(("bridge", "bridge at C2-E2")) == 1 and not any(shares.values())
    assert {("ford", "ford at C4-E4"), ("door", "closed door at B6"), ("link", "ferry")} < {*shares}


def test_a_climb_a_wall_and_a_jump_are_features():
    map = drawn(
        "..._....", "Ann: at A1, go H1", levels="00000033", more="[walls]\nA1: east, height 15"
    )
    assert used(play(map)) == {
        ("climb", "wall between A1 and B1"): 1,
        ("climb", "cliff at G1"): 1,
        ("jump", "jump over the chasm at D1"): 1,
    }


def test_a_cliff_that_no_one_can_climb_is_no_feature():
    map = drawn("...", "Ann: at A1, go B1", levels="003", more="[map]\ncliff: impossible")
    assert not play(map).features


def test_the_party_knows_no_secret_until_a_door_is_left_open():
    legend = "[legend]\nS: panel, door secret"
    waits, comes = (
        play(drawn("..S....", HERO, f"Foe: at G1, side foes, {aim}", more=legend), order="Foe")
        for aim in ("hold", "speed 20")
    )
    assert waits.no_way == {"Hero": 1}
    assert comes.attacks_by["Hero"][0] == 1 and "is a secret" in comes.secrets[0]


def test_a_hidden_enemy_is_no_target_until_it_shoots():
    answer = play(drawn(".....", HERO, f"Foe: at E1, {FOE}, hidden, range 30"), order="Hero")
    assert told(answer, "Hero")[:2] == ["waits.", "moves to D1 and attacks Foe."]


def test_a_trap_is_sprung_once():
    creatures = "Ann: at A1, side party, go E1", "Bob: at B1, side party, go E1"
    map = drawn("..T..", *creatures, more="[legend]\nT: spike trap, damage 2d6")
    (trap,) = play(map, order="Bob").mishaps
    assert (trap.who, trap.kind, trap.square, trap.damage) == ("Bob", "trap", "C1", 7)


def test_aims_read_back_and_are_kept_from_the_players():
    lines = f"{HERO}, attack Lich, enters 2", "Lich: at C1, side foes, known, go A1"
    map = drawn("...", *lines)
    assert parse_map(map.to_text()) == map
    assert for_players(map) == for_players(drawn("...", HERO, "Lich: at C1, side foes, known"))


@pytest.fixture(scope="module")
def quarry():
    return play(load_map("quarry"), runs=6, seed=3)


def test_the_seed_settles_it_whatever_the_order_of_the_lines(quarry):
    map = load_map("quarry")
    again = play(replace(map, creatures=map.creatures[::-1]), runs=6, seed=3)
    assert again.to_dict() == quarry.to_dict()


def test_what_is_remembered_changes_nothing(quarry, monkeypatch):
    for module in (policies, solving, targets):
        monkeypatch.setattr(module, "_MOST_KEPT", 4)
    assert play(quarry.map, runs=6, seed=3).to_dict() == quarry.to_dict()


def test_another_creature_leaves_the_dice_alone():
    leaper, terrain = "Ann: at A1, strength 13, go G1", "...___. ####### ......."
    alone = play(drawn(terrain, leaper), seed=5)
    joined = play(drawn(terrain, "Abe: at A3, go G3", leaper), seed=5)
    assert 0 < alone.arrives_by["Ann"][0] == joined.arrives_by["Ann"][0] < 1


def test_the_answer_is_words_data_and_a_table(quarry):
    data = json.loads(json.dumps(quarry.to_dict()))
    assert data["melee_by"] == list(quarry.melee_by) and data["margin"] == quarry.margin
    assert len(quarry.to_pandas()) == 6 * len(quarry.map.creatures)
    assert str(quarry).startswith(quarry.headline) and quarry.tactics in str(quarry)


def test_the_margin_narrows_with_runs_and_is_none_without_dice():
    map = drawn("....", HERO, "Foe: at D1, side foes")
    assert [play(map, runs).margin for runs in (200, 800)] == approx([0.069, 0.035], abs=0.001)
    assert play(map, order="Hero").margin == 0


def test_a_plan_past_the_limit_on_work_keeps_to_one_way(monkeypatch):
    monkeypatch.setattr(solving, "MAX_WORK_FOR_A_TURN", 3_000)
    terrain, levels = " ".join(["." * 8] * 8), " ".join(["00000022"] * 8)
    map = drawn(terrain, HERO, f"Foe: at H1, {FOE}", levels=levels, more="[map]\ncliff: 12")
    answer = play(map, runs=20, seed=1)
    assert "Hero" in answer.notes[0] and answer.attacks_by["Hero"][-1] > 0.8


def test_far_apart_they_still_meet_by_the_quicker_way():
    rows = ["." * 30 + "L" + "." * 30, *["." * 30 + "#" + "." * 30] * 3, "." * 61]
    legend = "[legend]\nL: gate, door locked"
    answer = play(drawn(" ".join(rows), HERO, "Foe: at BI1, side foes", more=legend), runs=10)
    assert answer.melee_by[:3] == (0, 0, 1) and not any(used(answer).values())


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ([HERO], {}, "only one side"),
        ([], {}, "no creature"),
        ([f"{HERO}, attack Pip", "Pipp: at C1"], {}, 'Hero has "attack Pip".*Did you mean "Pipp"'),
        ([f"{HERO}, go exit"], {}, 'Hero has "go exit"'),
        ([f"{HERO}, go Hero"], {}, "own name"),
        ([f"{HERO}, attack Ann", "Ann: at B1, side party"], {}, "one side"),
        ([f"{HERO}, hold, go C1"], {}, 'both "go" and "hold"'),
        ([HERO, "Foe: at C1"], {"order": "Hero, Fo"}, 'In order.*Did you mean "Foe"'),
        ([HERO, "Foe: at C1"], {"order": ["Hero", "hero"]}, "twice"),
        ([HERO, "Foe: at C1"], {"runs": 0}, "runs"),
        ([HERO, "Foe: at C1"], {"rounds": None}, "rounds"),
        ([HERO, "Foe: at C1"], {"seed": "one"}, "seed"),
    ],
)
def test_a_bad_question_says_what_is_wrong(lines, options, message):
    with pytest.raises(QueryError, match=message):
        play(drawn("...", *lines), **options)


def test_too_many_turns_are_refused_at_once():
    with pytest.raises(LimitError, match="fewer runs"):
        play(drawn("...", HERO, "Foe: at C1"), runs=1_000_000, rounds=100)


def test_progress_is_told_before_each_run_and_can_stop_it():
    seen = []

    def progress(task, done, parts):
        seen.append((done, parts))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(drawn("...", HERO, "Foe: at C1"), progress=progress)
    assert seen == [(0, 200), (1, 200), (2, 200)]


def test_a_gate_that_is_opened_under_a_climber_lets_it_down():
    creatures = "Ann: at A1, athletics -5, go C1", "Bob: at A2, athletics +19, go C2"
    map = drawn("... ...", *creatures, more="[walls]\nA1-A2: east, height 30, door locked")
    assert play(map, runs=1, order="Ann").arrives_by == {"Ann": (0, *[1] * 5), "Bob": (1,) * 6}


def test_a_climber_can_be_attacked_by_the_one_who_opens_the_gate_under_it():
    spider = "Spider: at A1, side foes, speed 5, climb 5, no hands, go C1"
    gate = "[walls]\nA1-A2: east, height 30, door"
    answer = play(drawn("... ...", spider, "Bob: at C2, reach 10", more=gate), 1, order="Spider")
    assert told(answer, "Bob")[0].endswith("opens the closed door at A1-B2 and attacks Spider.")


def test_in_a_crowd_everyone_finds_room_or_is_told_as_stuck():
    horde = [
        f"Orc {row}{column}: at {column}{row}, side orcs" for row in "12345" for column in "AB"
    ]
    heroes = "Ann: at H1, side party, hold", "Bob: at H5, side party, hold"
    answer = play(drawn(" ".join(["." * 8] * 5), *horde, *heroes), runs=3, seed=1)
    last = [turn for turn in answer.story[-1] if turn.who.startswith("Orc")]
    assert " ".join(sorted(turn.path[-1] for turn in last if turn.target)) == "G1 G2 G4 G5 H2 H4"
    assert sum("is stuck behind" in turn.words for turn in last) == 4
    assert len({turn.path[-1] for turn in last}) == len(horde)


def test_one_that_cannot_close_throws():
    creatures = "Ogre: at A1, side foes, range 30, melee", "Dog: at C1, side foes"
    answer = play(drawn("....", *creatures, "Ann: at D1, side party, hold"))
    assert answer.shots["Ogre"] == 6 and not answer.jams


def test_a_jam_is_put_where_the_ally_is_if_it_only_costs_the_last_few_feet():
    creatures = "Back: at A1, side us", "Front: at B1, side us, hold", f"Foe: at H1, {FOE}"
    assert play(drawn("." * 8, *creatures)).jams == (Jam("Back", ("Front",), "B1", 1, 1),)


def test_a_balcony_along_a_wall_is_no_bridge():
    assert not [each for each in play(load_map("inn"), 1, 1).features if each.kind == "bridge"]


def towering(*creatures, heights="N14-Q17: 200"):
    return drawn(" ".join(["." * 30] * 30), *creatures, more=f"[heights]\n{heights}\nI9-K11: 3")


def airs_built(map):
    return {key[3].altitudes[-1] for key in map.cache.get(Graphs, dict) if key[3]}


def test_a_flier_takes_no_air_over_a_tower_that_is_nothing_to_it():
    map = towering("Bat: at A1, side foes, fly 60", "Pip: at T20, side party")
    assert play(map, 5, seed=1).attacks_by["Bat"][1] == 1
    assert max(airs_built(map)) < 100


def test_a_flier_rises_to_an_enemy_on_a_tower():
    bat, pip = "Bat: at A1, side foes, fly 60", "Pip: at O15, side party, hold"
    assert play(towering(bat, pip, heights="N14-Q17: 110"), 2, seed=1).attacks_by["Bat"][:2] == (
        0,
        1,
    )


def test_a_flier_goes_over_a_high_ridge_if_that_is_quicker_than_round_it():
    bat, pip = "Bat: at N1, side foes, fly 80", "Pip: at P1, side party, hold"
    map = towering(bat, pip, heights="O1-O29: 70\nAD30: 200")
    assert play(map, 2, seed=1).attacks_by["Bat"][:2] == (0, 1)


@pytest.mark.parametrize(("at", "to"), [("A1", "E1"), ("E1", "A1")])
@pytest.mark.parametrize("terrain", ["...... ..##..", "...... ...#..", "...... ..#..."])
@pytest.mark.parametrize("door", "BCD")
def test_a_door_that_is_opened_on_the_way_into_or_out_of_a_squeeze_stays_open(
    at, to, terrain, door
):
    walls = f"[walls]\n{door}1: east, door\n{door}2: east"
    map = drawn(terrain, f"Ogre: at {at}, size large, go {to}", more=walls)
    answer = play(map, 1, seed=1)
    assert answer.arrives_by["Ogre"][-1] == 1
    assert sum(len(turn.opened) for turns in answer.story for turn in turns) == 1
