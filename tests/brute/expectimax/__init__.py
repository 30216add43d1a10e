"""Best play by brute force, from docs/rulings.md.

`falls` says where a creature comes down, `play` lists its choices and how each can turn out,
`solving` finds the best of them, and `oracle` answers `plan` and `odds`.
"""
