"""The strengths of deduction as docs/ratings.md defines them, slowly and apart from the grader.

It knows houses, moves, pairs, cages, runs, sandwiches and short sums."""

import itertools
import re

from referee import BOXES, cell_of, differ, groups, nest, tests_of


class Board:
    def __init__(self, text, side):
        self.side, self.digits = side, frozenset(range(1, side + 1))
        self.start = [self.digits] * side ** 2
        rules = nest(item.split("~") for item in text.split(".")[1:])
        sorts = [groups(lambda r, c: r, side), groups(lambda r, c: c, side)]
        if ["NoBoxes"] not in rules:
            sorts.append(groups(lambda r, c: (r // BOXES[side][0], c // BOXES[side][1]), side))
        tests, cages = [], []
        for name, *words in rules:
            cells = [cell_of(word, side) for word in words if re.match("R.C", word)]
            if name == "":
                for cell, word in zip(cells, words):
                    self.start[cell] = frozenset(map(int, word.split("_")[1:]))
                continue
            own = tests_of(name, words, side, rules)
            if name == "Thermo":
                own = [(pair, lambda d: d[0] < d[1]) for pair in zip(cells, cells[1:])]
            own += [(cells, differ)] * (name in ("Thermo", "Renban"))
            cages += [(set(cells), int(words[0]))] if name == "Cage" else []
            sorts.append([test for test in own if test[1] is differ])
            tests += [test for test in own if test[1] is not differ]
        self.groups = [set(cells) for sort in sorts for cells, _ in sort]
        self.houses = [group for group in self.groups if len(group) == side]
        self.rows, self.regions = self.houses[:side], self.houses[2 * side:]
        self.peers = [{other for group in self.groups if cell in group for other in group} - {cell}
                      for cell in range(side ** 2)]
        sorts = [[set(cells) for cells, _ in sort if len(cells) == side] for sort in sorts]
        self.simple = [self.with_ways(*test) for test in tests] + self.remainders(sorts, cages, [1])
        self.every = self.simple + self.remainders(sorts, cages, range(2, side + 1))

    def with_ways(self, cells, test):
        """Its cells, and all the ways to fill them."""
        rivals = [(i, k) for i, k in itertools.combinations(range(len(cells)), 2)
                  if cells[i] in self.peers[cells[k]]]
        ways = (itertools.permutations(self.digits) if set(cells) in self.houses
                else itertools.product(self.digits, repeat=len(cells)))
        return cells, [way for way in ways
                       if test(list(way)) and all(way[i] != way[k] for i, k in rivals)]

    def remainders(self, sorts, cages, counts):
        sums = set()
        for sort, count in itertools.product(sorts if cages else [], counts):
            for houses in itertools.combinations(sort, count):
                area, total = set().union(*houses), count * sum(self.digits)
                for sign, chosen in ((1, [cage for cage in cages if cage[0] <= area]),
                                     (-1, [cage for cage in cages if cage[0] & area])):
                    covered = set().union(*(cells for cells, _ in chosen))
                    if (chosen and (sign > 0 or area <= covered) and 0 < len(area ^ covered) <= 4
                            and len(covered) == sum(len(cells) for cells, _ in chosen)):
                        sums.add((tuple(area ^ covered),
                                  sign * (total - sum(own for _, own in chosen))))
        return [self.with_ways(cells, lambda d, total=total: sum(d) == total)
                for cells, total in sums]

    # Each kind of deduction yields pairs of a cell and the digits that it cannot have.

    def by_ways(self, restrictions, marks):
        for cells, ways in restrictions:
            for i, cell in enumerate(cells):
                ways = [way for way in ways if way[i] in marks[cell]]
            for i, cell in enumerate(cells):
                yield cell, self.digits - {way[i] for way in ways}

    def by_peers(self, marks):
        return ((peer, digits) for cell, digits in enumerate(marks) if len(digits) == 1
                for peer in self.peers[cell])

    def places(self, marks):
        for house, digit in itertools.product(self.houses, self.digits):
            yield house, digit, [cell for cell in house if digit in marks[cell]]

    def at_sight(self, placed):
        marks = list(placed)
        for cell, digits in self.by_peers(placed):
            marks[cell] -= digits
        for cell, digits in self.by_ways(self.simple, placed):
            marks[cell] -= digits
            if len(digits) == self.side - 1:
                yield cell, digits
        for house, digit, cells in self.places(marks):
            if len(cells) == 1 and (house in self.regions
                                    or not any(cells[0] in region for region in self.regions)
                                    or sum(len(placed[cell]) > 1 for cell in house) == 1):
                yield cells[0], self.digits - {digit}

    def singles(self, marks, restrictions):
        yield from self.by_peers(marks)
        yield from self.by_ways(restrictions, marks)
        for house, digit, cells in self.places(marks):
            if len(cells) < 2:
                yield (cells[0], self.digits - {digit}) if cells else (min(house), self.digits)

    def patterns(self, marks):
        yield from self.singles(marks, self.every)
        for group in self.groups:
            for cells, digits in subsets({cell: marks[cell] for cell in group}):
                yield from ((cell, digits) for cell in group - cells)
        for digit in self.digits:
            columns = {min(row): {cell % self.side for cell in row if digit in marks[cell]}
                       for row in self.rows}
            for rows, taken in subsets(columns):
                yield from ((row + column, {digit}) for row in columns.keys() - rows
                            for column in taken)
        for _, digit, cells in self.places(marks):
            yield from ((cell, {digit})
                        for cell in set.intersection(*(self.peers[place] for place in cells)))
        for cell, digit in candidates(marks):
            after = [digits - {digit} if other in self.peers[cell] else digits
                     for other, digits in enumerate(marks)]
            tips = [tip for tip in self.peers[cell] if len(marks[tip]) == 2 and digit in marks[tip]]
            is_winged = any(not digits.difference(*(after[tip] for tip in tips
                                                    if tip in self.peers[pivot]))
                            for pivot, digits in enumerate(after) if tips)
            near = [one for one in self.every if self.peers[cell].intersection(one[0])]
            if is_winged or any(gone == self.digits for _, gone in self.by_ways(near, after)):
                yield cell, {digit}

    def suppositions(self, marks):
        for cell, digit in candidates(marks):
            supposed = [*marks[:cell], frozenset({digit}), *marks[cell + 1:]]
            if not all(closure(supposed, lambda now: self.singles(now, self.every))):
                yield cell, {digit}
                return

    def grade(self):
        """Of a unique puzzle whose cells are each given or blank."""
        if is_solved(closure(self.start, self.at_sight)):
            return "easy"
        marks = closure(self.start, lambda now: self.singles(now, self.simple))
        if is_solved(marks):
            return "medium"
        marks = closure(marks, lambda now: self.singles(now, self.every), self.patterns)
        if is_solved(marks):
            return "hard"
        marks = closure(marks, lambda now: self.singles(now, self.every), self.patterns,
                        self.suppositions)
        return "diabolical" if is_solved(marks) else "extreme"


def candidates(marks):
    return [(cell, digit) for cell, digits in enumerate(marks) for digit in digits
            if len(digits) > 1]


def subsets(choices):
    """Keys that have only as many choices between them as they are."""
    undecided = [key for key in choices if len(choices[key]) > 1]
    for size in range(2, len(undecided)):
        for keys in itertools.combinations(undecided, size):
            together = set().union(*(choices[key] for key in keys))
            if len(together) == size:
                yield set(keys), together


def is_solved(marks):
    return all(len(digits) == 1 for digits in marks)


def closure(marks, *deductions):
    """Applies the first deduction that removes something, until none does or a cell is empty."""
    for deduction in deductions if all(marks) else []:
        after = list(marks)
        for cell, digits in deduction(marks):
            after[cell] -= digits
        if after != marks:
            return closure(after, *deductions)
    return marks
