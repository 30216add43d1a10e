"""What lying prone, and getting up, means in a fight."""

from gridsim.rules.sets.schema import RuleSet

_WHILE_PRONE = {
    "house": (
        "Adjacent foes attack it with advantage.",
        "Ranged attacks on it from further off have disadvantage.",
        "It attacks at disadvantage with any weapon but a crossbow.",
    ),
    "5e": (
        "Attacks on it from within 5 ft have advantage.",
        "Attacks on it from further off have disadvantage.",
        "Its own attacks have disadvantage.",
    ),
    "pf2e": (
        "It is off-guard (flat-footed): -2 to its AC.",
        "Its own attack rolls take -2.",
        "It can only Crawl or Stand to move, and may Take Cover for +4 AC against ranged attacks.",
    ),
}

_ON_STANDING = {
    "house": (
        "In the turn that it stands, it has disadvantage to attack any foe that was next to it "
        "while it lay prone.",
    ),
    "5e": (),
    "pf2e": ("Standing is a move action, so it can set off an adjacent foe's reaction.",),
}


def prone_notes(rules: RuleSet) -> tuple[str, ...]:
    """How being prone changes attacks by and on a creature, a sentence each."""
    return _WHILE_PRONE[rules.turn.prone_effects]


def standing_notes(rules: RuleSet) -> tuple[str, ...]:
    """What a creature suffers in the turn that it stands up, a sentence each."""
    return _ON_STANDING[rules.turn.prone_effects]
