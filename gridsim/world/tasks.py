"""Sample tasks that may stand for a DC, and the rank that each one means."""

from gridsim.world.terrain import RANKS

# For each kind of check, the tasks from untrained to legendary.
_BY_RANK = {
    "climb": (
        ("ladder", "steep slope", "low-branched tree"),
        ("rigging", "rope", "typical tree", "tree"),
        ("wall with small handholds and footholds", "wall with small handholds"),
        ("ceiling with handholds and footholds", "ceiling with handholds", "rock wall"),
        ("smooth surface",),
    ),
    "swim": (
        ("lake", "still water", "lake or other still water"),
        ("flowing water", "river"),
        ("swiftly flowing river",),
        ("stormy sea",),
        ("maelstrom", "waterfall"),
    ),
    "force": (
        ("fabric", "flimsy glass"),
        ("ice", "sturdy glass"),
        ("flimsy wooden door", "wooden portcullis"),
        ("sturdy wooden door", "iron portcullis", "metal bar"),
        ("stone door", "iron door", "stone or iron door"),
    ),
}

TASKS = {
    check: {task: rank for rank, tasks in zip(RANKS, rows, strict=True) for task in tasks}
    for check, rows in _BY_RANK.items()
}

# Every word that means a rank, the ranks themselves included.
RANK_OF = {rank: rank for rank in RANKS} | TASKS["climb"] | TASKS["swim"] | TASKS["force"]
