from gridsim import parse_map


def drawn(terrain, *creatures, levels="", more=""):
    """Rows are separated by spaces, and each creature is its line."""
    sections = {"terrain": terrain.split(), "levels": levels.split(), "creatures": creatures}
    text = "\n".join(f"[{key}]\n" + "\n".join(rows) for key, rows in sections.items() if rows)
    return parse_map(f"{text}\n{more}")


def told(answer, who):
    """What one creature does in the story, round by round."""
    return [turn.words for turns in answer.story for turn in turns if turn.who == who]


def used(answer):
    return {(each.kind, each.name): each.share for each in answer.features}
