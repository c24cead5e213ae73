"""The rules of variants, checked plainly and apart from the solver, and random ones to try."""

import itertools
import math

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}


def name_of(cell, side):
    return "R{}C{}".format(*("123456789abcdefg"[line] for line in divmod(cell, side)))


def cell_of(name, side):
    return side * (int(name[1], 17) - 1) + int(name[3], 17) - 1


def apart(a, b, side):
    return sorted((abs(a // side - b // side), abs(a % side - b % side)))


def differ(digits):
    return len(set(digits)) == len(digits)


def ray(cell, side):
    row, column = divmod(cell, side)
    down, across = ((1, 1) if column == 0 else (1, -1) if row == 0
                    else (-1, 1) if row == side - 1 else (-1, -1))
    steps = ((row + i * down, column + i * across) for i in range(side))
    return [side * r + c for r, c in steps if 0 <= r < side and 0 <= c < side]


def between_ends(digits):
    first, last = sorted((digits.index(1), digits.index(len(digits))))
    return sum(digits[first + 1:last])


PAIRS = {"WhiteDot": lambda a, b: abs(a - b) == 1,
         "BlackDot": lambda a, b: 2 * a == b or a == 2 * b,
         "X": lambda a, b: a + b == 10, "V": lambda a, b: a + b == 5,
         "GreaterThan": lambda a, b: a > b}
STRICT = {"StrictKropki": ("WhiteDot", "BlackDot"), "StrictXV": ("X", "V")}
LINES = {"AllDifferent": differ,
         "Thermo": lambda d: d == sorted(set(d)),
         "Renban": lambda d: sorted(d) == list(range(min(d), min(d) + len(d))),
         "Palindrome": lambda d: d == d[::-1],
         "Arrow": lambda d: d[0] == sum(d[1:])}


def groups(key, side):
    cells = sorted((cell for cell in range(side * side) if key(*divmod(cell, side)) is not None),
                   key=lambda cell: key(*divmod(cell, side)))
    return [(list(group), differ) for _, group in itertools.groupby(
        cells, lambda cell: key(*divmod(cell, side)))]


def tests_of(name, words, side, rules):
    """Pairs of some cells, and a test of their digits."""
    high, wide = BOXES[side]
    cells = [cell_of(word, side) for word in words if len(word) == 4 and word[0] == "R"]
    every = list(itertools.combinations(range(side * side), 2))
    if name in PAIRS:
        return [(pair, lambda d: PAIRS[name](*d)) for pair in itertools.combinations(cells, 2)
                if apart(*pair, side) == [0, 1]]
    if name in STRICT:
        marked = [set(pair) for other, *rest in rules if other in STRICT[name]
                  for pair, _ in tests_of(other, rest, side, rules)]
        return [(pair, lambda d: not any(PAIRS[other](*d) for other in STRICT[name]))
                for pair in every if apart(*pair, side) == [0, 1] and set(pair) not in marked]
    if name in LINES:
        return [(cells, LINES[name])]
    match name:
        case "Diagonal":
            return groups(lambda r, c: c == (side - 1 - r if words == ["1"] else r) or None, side)
        case "Windoku":
            starts = itertools.product(range(1, side - high, high + 1),
                                       range(1, side - wide, wide + 1))
            return [([side * (top + r) + left + c for r in range(high) for c in range(wide)],
                     differ) for top, left in starts]
        case "DisjointSets":
            return groups(lambda r, c: (r % high, c % wide), side)
        case "Jigsaw":
            return groups(lambda r, c: words[0][side * r + c], side)
        case "AntiKnight" | "AntiKing":
            move = [1, 2] if name == "AntiKnight" else [1, 1]
            return [(pair, differ) for pair in every if apart(*pair, side) == move]
        case "AntiConsecutive":
            return [(pair, lambda d: abs(d[0] - d[1]) != 1) for pair in every
                    if apart(*pair, side) == [0, 1]]
        case "Whisper":
            least = int(words[0]) if words[0].isdigit() else 5
            return [(pair, lambda d: abs(d[0] - d[1]) >= least) for pair in zip(cells, cells[1:])]
        case "Cage":
            return [(set(cells), differ), (cells, lambda d: int(words[0]) in (0, sum(d)))]
        case "Sum":
            total, *rest = words[0].split("_")
            weights = list(map(int, rest[1:])) or [1] * len(cells)
            return [(cells, lambda d: sum(map(math.prod, zip(d, weights))) == int(total))]
        case "LittleKiller":
            return [(ray(cells[0], side), lambda d: sum(d) == int(words[0]))]
        case "Sandwich":
            line = int(words[1][1]) - 1
            cells = [side * line + i if words[1][0] == "R" else side * i + line
                     for i in range(side)]
            return [(cells, lambda d: between_ends(d) == int(words[0]))]
        case "":
            return [([cell_of(word, side)], lambda d, word=word: str(d[0]) in word.split("_"))
                    for word in words]
    assert name in ("Shape", "NoBoxes")
    return []


def referee(text, side):
    """Returns a function that says whether a full grid, as a list, obeys a constraint string."""
    rules = [item.split("~") for item in text.split(".")[1:]]
    tests = [test for name, *words in rules for test in tests_of(name, words, side, rules)]
    tests += groups(lambda r, c: r, side) + groups(lambda r, c: c, side)
    if ["NoBoxes"] not in rules:
        tests += groups(lambda r, c: (r // BOXES[side][0], c // BOXES[side][1]), side)
    return lambda grid: all(test([grid[cell] for cell in cells]) for cells, test in tests)


def digits_of(grid):
    return [int(symbol, 17) for symbol in grid]


def givens_of(puzzle, side):
    return "".join(f".~{name_of(cell, side)}_{int(symbol, 17)}"
                   for cell, symbol in enumerate(puzzle) if symbol != ".")


def random_rule(name, grid, rng):
    """Sums are those of the grid, so that it is likely to leave solutions."""
    side = math.isqrt(len(grid))
    cells = [rng.randrange(side * side)]
    for _ in range(rng.randint(1, side - 1)):
        near = [cell for cell in range(side * side) if cell not in cells
                and apart(cell, cells[-1], side) in ([0, 1], [1, 1])[:1 + (name not in PAIRS)]]
        cells += rng.sample(near, min(1, len(near)))
    cells = cells[:rng.choice([2, 2, 3])] if name in PAIRS or name == "Arrow" else cells
    cells += cells[:rng.randrange(2)] if name in ("Cage", "Sum", "Whisper") else []
    names, line = "~".join(name_of(cell, side) for cell in cells), rng.randrange(side - 1)
    weights = [rng.choice([-2, -1, 1, 1, 3]) for _ in cells]
    weighted = sum(grid[cell] * weight for cell, weight in zip(cells, weights))
    edge = rng.choice([line * side, line + 1, side * (side - 1) + 1, 2 * side - 1])
    regions = [cell // side for cell in range(side * side)]
    for digit in rng.choices(range(1, side + 1), k=side):
        a, b = rng.sample([cell for cell in range(side * side) if grid[cell] == digit], 2)
        regions[a], regions[b] = regions[b], regions[a]
    total = sum(grid[cell] for cell in cells)
    arguments = {
        "Diagonal": rng.choice(["1", "-1"]), "Jigsaw": "".join(map(str, regions)),
        "Whisper": f"{rng.randint(0, side // 2)}~{names}", "Cage": f"{total}~{names}",
        "Sum": rng.choice([f"{total}", f"{weighted}_=_{'_'.join(map(str, weights))}"])
        + f"~{names}",
        "LittleKiller": f"{sum(grid[cell] for cell in ray(edge, side))}~{name_of(edge, side)}",
        "Sandwich": rng.choice([f"{between_ends(grid[line::side])}~C{line + 1}",
                                f"{between_ends(grid[line * side:][:side])}~R{line + 1}"]),
        "": f"{name_of(cells[0], side)}_{grid[cells[0]]}_{rng.randint(1, side)}",
        **dict.fromkeys([*PAIRS, *LINES], names)}
    return f".{name}~{arguments[name]}" if name in arguments else f".{name}"


KINDS = ["Diagonal", "Windoku", "DisjointSets", "Jigsaw", "NoBoxes", "AntiKnight", "AntiKing",
         "AntiConsecutive", *PAIRS, *STRICT, *LINES, "Whisper", "Cage", "Sum", "LittleKiller",
         "Sandwich", ""]
