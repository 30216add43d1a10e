from gridsim import Creature, Pathfinder, parse_map


def finder(terrain, levels=None, more="", *, creature=None, **ruling):
    """Rows are separated by spaces. `creature` is a name, or a dictionary of numbers."""
    text = "[terrain]\n" + "\n".join(terrain.split())
    if levels:
        text += "\n[levels]\n" + "\n".join(levels.split())
    mover = Creature(**creature) if isinstance(creature, dict) else creature
    return Pathfinder(parse_map(f"{text}\n{more}"), mover, **ruling)
