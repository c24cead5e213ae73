"""A grid with pencilmarks, and checks of deductions that share nothing with the program's own."""

from functools import cache
from itertools import combinations


@cache
def units_of(box):
    """Each unit's cells by its kind and number, where a cell is (row, column)."""
    units, side = {}, box[0] * box[1]
    for r in range(side):
        for c in range(side):
            for name in ("row", r), ("column", c), ("box", r // box[0], c // box[1]):
                units.setdefault(name, set()).add((r, c))
    return units


@cache
def around(box, cell):
    return {name[0]: unit for name, unit in units_of(box).items() if cell in unit}


def candidate(item):
    row, column = item["cell"][1:].split("c")
    return (int(row) - 1, int(column) - 1), item["digit"]


class Sheet:
    def __init__(self, puzzle, box=(3, 3)):
        side = box[0] * box[1]
        self.box, self.digits, self.placed = box, set(range(1, side + 1)), {}
        self.marks = {divmod(i, side): set(self.digits) for i in range(side * side)}
        for i, symbol in enumerate(puzzle):
            if symbol != ".":
                self.place(divmod(i, side), int(symbol, 36))

    def copy(self):
        other = Sheet("", self.box)
        other.marks = {cell: set(marks) for cell, marks in self.marks.items()}
        other.placed = dict(self.placed)
        return other

    def place(self, cell, digit):
        assert digit in self.marks[cell] and cell not in self.placed
        for unit in around(self.box, cell).values():
            for other in unit:
                self.marks[other].discard(digit)
        self.marks[cell], self.placed[cell] = {digit}, digit

    def without(self, candidates):
        other = self.copy()
        for cell, digit in candidates:
            other.marks[cell].discard(digit)
        return other

    def spelled(self):
        return "".join(".123456789ABCDEFG"[self.placed.get(cell, 0)] for cell in sorted(self.marks))

    def places(self, unit, digit):
        return {cell for cell in unit if digit in self.marks[cell]}

    def group(self, cell, digit, rule):
        """The candidates of the cell, or of the digit in one of its units: just one is true."""
        if rule == "cell":
            return {(cell, other) for other in self.marks[cell]}
        return {(other, digit) for other in self.places(around(self.box, cell)[rule], digit)}

    def groups(self, cell, digit):
        return [self.group(cell, digit, rule) for rule in ("cell", "row", "column", "box")]

    def are_rivals(self, a, b):
        return a != b and (a[0] == b[0] or a[1] == b[1] and any(
            b[0] in unit for unit in around(self.box, a[0]).values()))

    def is_locked_out(self, cell, digit):
        units = units_of(self.box).values()
        return any(cell not in unit and self.places(unit, digit) <= own
                   for own in around(self.box, cell).values() for unit in units if unit & own)

    def is_subset_out(self, cell, digit, sizes):
        """Whether so many other cells of a unit need the digit, or other digits the cell."""
        for unit in around(self.box, cell).values():
            others = [self.marks[c] for c in unit - {cell} if c not in self.placed]
            places = [self.places(unit, d) for d in self.digits - {digit}]
            for sets, member in (others, digit), (places, cell):
                if any(len(set().union(*some) - {member}) < size
                       for size in sizes for some in combinations(sets, size)):
                    return True
        return False

    def is_x_winged_out(self, cell, digit):
        for kind, across in ("row", 1), ("column", 0):
            lines = [{place[across] for place in self.places(unit, digit)}
                     for name, unit in units_of(self.box).items()
                     if name[0] == kind and cell not in unit]
            if any(len((a | b) - {cell[across]}) < 2 for a, b in combinations(lines, 2)):
                return True
        return False

    def is_dead(self, sizes=(1,)):
        """Whether some cells have too few digits, or some digits too few places."""
        for unit in units_of(self.box).values():
            for sets in ([self.marks[c] for c in unit],
                         [self.places(unit, d) for d in self.digits]):
                if any(len(set().union(*some)) < size
                       for size in sizes for some in combinations(sets, size)):
                    return True
        return False
