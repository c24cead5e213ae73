"""The rules of variants, checked plainly and apart from the solver, and random ones to try."""

import base64
import functools
import itertools
import math
import operator
import re

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}


def name_of(cell, side):
    return "R{}C{}".format(*("123456789abcdefg"[line] for line in divmod(cell, side)))


def cell_of(name, side):
    return side * (int(name[1], 17) - 1) + int(name[3], 17) - 1


def apart(a, b, side):
    return sorted((abs(a // side - b // side), abs(a % side - b % side)))


@functools.cache
def pairs_apart(side, *move):
    return [pair for pair in itertools.combinations(range(side * side), 2)
            if apart(*pair, side) == list(move)]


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
         "Arrow": lambda d: d[0] == sum(d[1:]),
         "DoubleArrow": lambda d: d[0] + d[-1] == sum(d[1:-1]),
         "Between": lambda d: all(d[0] < x < d[-1] or d[0] > x > d[-1] for x in d[1:-1]),
         "Zipper": lambda d: len({sum(d[k] for k in {i, len(d) - 1 - i})
                                  for i in range(len(d))}) == 1,
         "ValueIndexing": lambda d: d[d[1] + 1:][:1] == d[:1],
         "Entropic": lambda d: all(differ([(x - 1) // 3 for x in d[i:i + 3]])
                                   for i in range(len(d)))}
NUMBERED = {"Lockout": lambda n, d: abs(d[0] - d[-1]) >= n and all(
                x < min(d[0], d[-1]) or x > max(d[0], d[-1]) for x in d[1:-1]),
            "SumLine": lambda n, d: sum(d) % n == 0 and set(range(n, sum(d), n)) <= set(
                itertools.accumulate(d)),
            "RellikCage": lambda n, d: differ(d) and not any(
                sum(part) == n for size in range(len(d))
                for part in itertools.combinations(d, size + 1))}
OUTSIDE = {"XSum": lambda d: sum(d[:d[0]]), "NumberedRoom": lambda d: d[d[0] - 1],
           "Skyscraper": lambda d: len(set(itertools.accumulate(d, max))),
           "HiddenSkyscraper": lambda d: next((b for a, b in zip(d, d[1:]) if b < a), 0)}
BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
PATTERNS = [".*[12]", "(1|2.)+.?", "[^3]{1,2}.{0,3}4?", "(.[2-4])*.?", ".{2,}(|1)", "(.?){3}[13]*"]


def code_of(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def random_nfa(rng):
    """Four states, of which 0 and 1 start, and 1 and 2 accept. Each has seven moves."""
    bits = "00" "0001" "0111" "10" "01" "10" "0011" + "".join(
        "111" + "".join(f"{rng.randrange(6):03b}{rng.randrange(4):02b}" for _ in range(7))
        for _ in range(4))
    return code_of(int(bits + "0000", 2).to_bytes(22, "big"))


def accepts(code, digits):
    """For the codes of random_nfa."""
    bits = "".join(f"{BASE64.index(symbol):06b}" for symbol in code)
    states = {0, 1}
    for digit in digits:
        moves = [int(bits[23 + 38 * state + 5 * i:][:5], 2) for state in states for i in range(7)]
        states = {move % 4 for move in moves if move // 4 + 1 == digit}
    return bool(states & {1, 2})


def line_of(name, side):
    line = int(name[1]) - 1
    return [side * line + i if name[0] == "R" else side * i + line for i in range(side)]


def nest(items):
    """An Or or an And gets its inner rules as its words."""
    return [[name, *(nest(items) if name in ("Or", "And") else words)]
            for name, *words in itertools.takewhile(lambda item: item != ["End"], items)]


def passes(tests, grid):
    return all(test([grid[cell] for cell in cells]) for cells, test in tests)


def groups(key, side):
    cells = sorted((cell for cell in range(side * side) if key(*divmod(cell, side)) is not None),
                   key=lambda cell: key(*divmod(cell, side)))
    return [(list(group), differ) for _, group in itertools.groupby(
        cells, lambda cell: key(*divmod(cell, side)))]


def tests_of(name, words, side, rules):
    """Pairs of some cells, and a test of their digits."""
    high, wide = BOXES[side]
    if name in ("Or", "And"):
        inner = [tests_of(other, rest, side, rules) for other, *rest in words]
        combine = any if name == "Or" else all
        return [(range(side * side), lambda d: combine(passes(tests, d) for tests in inner))]
    cells = [cell_of(word, side) for word in words if re.fullmatch("R.C.", word)]
    if name in PAIRS:
        return [(pair, lambda d: PAIRS[name](*d)) for pair in itertools.combinations(cells, 2)
                if apart(*pair, side) == [0, 1]]
    if name in STRICT:
        marked = [set(pair) for other, *rest in rules if other in STRICT[name]
                  for pair, _ in tests_of(other, rest, side, rules)]
        return [(pair, lambda d: not any(PAIRS[other](*d) for other in STRICT[name]))
                for pair in pairs_apart(side, 0, 1) if set(pair) not in marked]
    if name in LINES:
        return [(cells, LINES[name])]
    if words[-1:] == ["LOOP"]:
        return [(cells, lambda d: any(NUMBERED[name](int(words[0]), d[i:] + d[:i])
                                      for i in range(len(d))))]
    if name in NUMBERED:
        return [(cells, lambda d: NUMBERED[name](int(words[0]), d))]
    if name in OUTSIDE:
        return [(line_of(words[0], side)[::step], lambda d, n=int(clue): OUTSIDE[name](d) == n)
                for step, clue in zip((1, -1), words[1:]) if clue]
    match name:
        case "Pair" | "PairX":
            key = sum(BASE64.index(symbol) << 6 * i for i, symbol in enumerate(words[0]))
            pairs = zip(cells, cells[1:]) if name == "Pair" else itertools.combinations(cells, 2)
            return [(pair, lambda d: key >> side * (d[0] - 1) + d[1] - 1 & 1) for pair in pairs]
        case "NFA":
            return [(cells, lambda d: accepts(words[0], d))]
        case "Regex":
            pattern = base64.urlsafe_b64decode(words[0] + "==").decode()
            return [(cells, lambda d: re.fullmatch(pattern, "".join(map(str, d))))]
        case "ContainAtLeast" | "ContainExact":
            wanted = list(map(int, words[0].split("_")))
            compare = operator.eq if name == "ContainExact" else operator.ge
            return [(cells, lambda d: all(compare(d.count(x), wanted.count(x)) for x in wanted))]
        case "Modular":
            size = int(words[0])
            return [(cells[i:i + size], lambda d: differ([x % size for x in d]))
                    for i in range(len(cells))]
        case "SameValues":
            size = len(cells) // int(words[0])
            return [(cells, lambda d: all(sorted(d[i:i + size]) == sorted(d[:size])
                                          for i in range(0, len(d), size)))]
        case "EqualSum":
            cut = words.index("-")
            return [(cells, lambda d: sum(d[:cut]) == sum(d[cut:]))]
        case "PillArrow":
            size = int(words[0])
            return [(sorted(cells[:size]) + cells[size:],
                     lambda d: int("".join(map(str, d[:size]))) == sum(d[size:]))]
        case "EqualityCage":
            halves = [lambda x: x % 2, lambda x: 2 * x <= side, lambda x: 2 * x > side + 1]
            return [(cells, lambda d: differ(d) and all(2 * sum(map(half, d)) == len(d)
                                                        for half in halves))]
        case "GlobalMod" | "GlobalEntropy":
            class_of = (lambda x: x % 3) if name == "GlobalMod" else (lambda x: (x - 1) // 3)
            return [([cell + step for step in (0, 1, side, side + 1)],
                     lambda d: len(set(map(class_of, d))) == 3)
                    for cell in range(side * (side - 1)) if (cell + 1) % side]
        case "RegionSumLine":
            runs = [len(list(run)) for _, run in itertools.groupby(
                cells, lambda cell: (cell // side // high, cell % side // wide))]
            cuts = [0, *itertools.accumulate(runs)]
            return [(cells, lambda d: len({sum(d[a:b]) for a, b in zip(cuts, cuts[1:])}) == 1)]
        case "Quad":
            return [([cells[0] + step for step in (0, 1, side, side + 1)],
                     lambda d: all(d.count(int(x)) >= words.count(x) for x in words[1:]))]
        case "Indexing":
            places = [(cell, *divmod(cell, side)[::1 if words[0] == "C" else -1]) for cell in cells]
            return [([cell, *line_of(f"{'R' if words[0] == 'C' else 'C'}{line + 1}", side)],
                     lambda d, place=place: d[d[0]] == place + 1) for cell, line, place in places]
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
            return [(pair, differ) for pair in pairs_apart(side, 1, 1 + (name == "AntiKnight"))]
        case "AntiConsecutive":
            return [(pair, lambda d: abs(d[0] - d[1]) != 1) for pair in pairs_apart(side, 0, 1)]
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


@functools.cache
def is_filled_rightly(grid, has_boxes):
    side = math.isqrt(len(grid))
    tests = groups(lambda r, c: r, side) + groups(lambda r, c: c, side)
    if has_boxes:
        tests += groups(lambda r, c: (r // BOXES[side][0], c // BOXES[side][1]), side)
    return passes(tests, grid)


def referee(text, side):
    """Returns a function that says whether a full grid, as a list, obeys a constraint string."""
    rules = nest(item.split("~") for item in text.split(".")[1:])
    tests = [test for name, *words in rules for test in tests_of(name, words, side, rules)]
    has_boxes = ["NoBoxes"] not in rules
    return lambda grid: passes(tests, grid) and is_filled_rightly(tuple(grid), has_boxes)


def digits_of(grid):
    return [int(symbol, 17) for symbol in grid]


def givens_of(puzzle, side):
    return "".join(f".~{name_of(cell, side)}_{int(symbol, 17)}"
                   for cell, symbol in enumerate(puzzle) if symbol != ".")


def general_arguments(name, grid, rng):
    side = math.isqrt(len(grid))
    a, b, c, d, e, f = (name_of(cell, side) for cell in rng.sample(range(side * side), 6))
    if name in OUTSIDE:
        line = f"{rng.choice('RC')}{rng.randint(1, side)}"
        near, far = (OUTSIDE[name]([grid[cell] for cell in line_of(line, side)[::step]]) or 1
                     for step in (1, -1))
        return rng.choice([f"{line}~{near}~", f"{line}~~{far}", f"{line}~{near}~{far}"])
    key = "".join(BASE64[rng.randrange(64) | rng.randrange(64)] for _ in range(side * side // 6))
    corner = side * rng.randrange(side - 1) + rng.randrange(side - 1)
    return {"Pair": f"{key}~_~{a}~{b}~{c}", "PairX": f"{key}~_x~{a}~{b}~{c}",
            "NFA": f"{random_nfa(rng)}~_~{a}~{b}~{c}~{rng.choice([a, d])}",
            "Regex": f"{code_of(rng.choice(PATTERNS).encode())}~{a}~{b}~{c}~{d}",
            "Modular": f"{rng.choice([2, 3])}~{a}~{b}~{c}~{d}",
            "SameValues": rng.choice([f"2~{a}~{b}~{c}~{d}", f"2~{a}~{b}"]),
            "EqualSum": f"{a}~{b}~-~{c}~{d}", "Indexing": f"{rng.choice('RC')}~{a}~{b}",
            "PillArrow": f"2~{a}~{b}~{c}~{d}~{e}~{f}", "Lockout": f"{side // 3}~{a}~{b}~{c}~{d}",
            "SumLine": f"{side + 1}~{a}~{b}~{c}~{d}{'~LOOP' * (corner % 2)}",
            "ContainAtLeast": f"1_{corner % side + 1}~{a}~{b}~{c}~{d}",
            "ContainExact": f"2_{corner % side + 1}~{a}~{b}~{c}~{d}",
            "RellikCage": f"{side}~{a}~{b}~{c}",
            "EqualityCage": rng.choice([f"{a}~{b}", f"{a}~{b}~{c}~{d}"]),
            "Quad": f"{name_of(corner, side)}~{grid[corner + 1]}~{grid[corner + side]}"}[name]


def random_rule(name, grid, rng):
    """Sums are those of the grid, so that it is likely to leave solutions."""
    side = math.isqrt(len(grid))
    if name == "Or":
        kinds = [kind for kind in KINDS[8:] if kind not in STRICT] + ["Or"]
        first, *rest = (random_rule(kind, grid, rng) for kind in rng.sample(kinds, 3))
        return f".Or{first}{rng.choice(['{}', '.And{}.End']).format(''.join(rest))}.End"
    if name in GENERAL:
        return f".{name}~{general_arguments(name, grid, rng)}"
    cells = [rng.randrange(side * side)]
    for _ in range(rng.randint(1 + (name in ("DoubleArrow", "ValueIndexing")), side - 1)):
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
        **dict.fromkeys([*PAIRS, *LINES, "RegionSumLine"], names)}
    return f".{name}~{arguments[name]}" if name in arguments else f".{name}"


GENERAL = ["Pair", "PairX", "NFA", "Regex", "Modular", "SameValues", "EqualSum", "Indexing", "Quad",
           "PillArrow", "EqualityCage", "ContainAtLeast", "ContainExact", *NUMBERED, *OUTSIDE]
KINDS = ["Diagonal", "Windoku", "DisjointSets", "Jigsaw", "NoBoxes", "AntiKnight", "AntiKing",
         "AntiConsecutive", *PAIRS, *STRICT, *(name for name in LINES if name != "Entropic"),
         "Whisper", "Cage", "Sum", "LittleKiller", "Sandwich", "", *GENERAL, "Or"]
