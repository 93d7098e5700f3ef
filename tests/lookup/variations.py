"""Pastes made by damaging others at random, to drive both matchers down unusual paths."""

import random

_SCRAPS = [
    *"\n\n\n   \t\r'\"\\:.,()[]{}>|-*`#İßΣ🧵糸\x1c\x85\xa0\u2028\ufeff",
    *["E   ", "Error: ", "KeyError: ", "\\n", "\x1b[0m", "a.py:3: ", " in ", "42", "```"],
]


def varied(pastes, count, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        paste = chance.choice(pastes)
        for _ in range(chance.randint(1, 4)):
            start = chance.randint(0, len(paste))
            end = start + chance.choice([0, 0, 1, 5, 30, 300])
            other = chance.choice(pastes)
            scrap = chance.choice(["", other, other[-40:], *chance.sample(_SCRAPS, 4)])
            paste = paste[:start] + scrap + paste[end:]
        yield paste
