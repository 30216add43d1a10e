"""A map that uses every part of the typed format."""

from gridsim.formats.text.reader import read_party

KEEP = """\
The Château
A siege in the rain.

[terrain]
....::~~..bb
....::~~..#.
..^.__rr..D.

[levels]
332100000122
3321000001#2
3321__000122

[terrain balcony]
_
______....

[elevation balcony]
_
_ _ _ _ _ _ 20 20 22 22

[heights]
E1-F2: -5

[map]
rules: house
diagonals: alternating

[legend]
b: brambles, difficult, damage 1d4
r: rope bridge, balance 12
D: cell door, door stuck, force trained

[places]
exit: L3
perch: H2@balcony

[creatures]
// Anything left out has a default.
Éowyn: at A1, side party, speed 25 ft, strength 16, athletics +5, acrobatics -1
Goblin 1: at L1, side goblins, size small, acrobatics +2

[walls]
A2-C2: south
D2: south, door
line@balcony: 6 1, 7.5 1.25, 10 1

[links]
tunnel: from A3, to J3, feet 60, one way
"""


def parse_party(text):
    return tuple(each.creature for each in read_party(text, None))
