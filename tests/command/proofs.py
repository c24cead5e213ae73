"""A checker of the links in `rate --steps`."""

import json
from collections import Counter
from itertools import groupby
from pathlib import Path

from pencil import Sheet, candidate

PATTERNS = {
    "pointing": Sheet.is_locked_out, "claiming": Sheet.is_locked_out,
    "X-wing": Sheet.is_x_winged_out,
    "naked pair": lambda sheet, *it: sheet.is_subset_out(*it, [2]),
    "hidden pair": lambda sheet, *it: sheet.is_subset_out(*it, [2]),
}


def by_id(name):
    items = map(json.loads, Path(name).read_text().splitlines())
    return {key: list(group) for key, group in groupby(items, lambda item: item["id"])}


def claim(link):
    return candidate(link), link["holds"]


def check_link(sheet, link, causes):
    it, rule = candidate(link), link["rule"]
    denied = {candidate(cause) for cause in causes if not cause["holds"]}
    if link["holds"]:
        assert sheet.group(*it, rule) - {it} <= denied
    elif rule in PATTERNS:
        assert PATTERNS[rule](sheet.without(denied), *it)
    else:
        [cause] = causes
        assert cause["holds"] and sheet.are_rivals(candidate(cause), it)
        assert it in Sheet("").group(*candidate(cause), rule)


def check_lemma(sheet, link, causes):
    """Returns, for each of the causes that is the end of an inner branch, where that began."""
    it = candidate(link)
    assert not link["holds"]
    if link["rule"] == "contradiction":
        start, on, off = causes
        assert claim(start) == (it, True) and start["rule"] == "assumed"
        assert claim(on) == (candidate(off), True) and not off["holds"]
        return {0: 0, 1: 0, 2: 0}
    starts = [i for i, cause in enumerate(causes) if cause["holds"]]
    assert all(causes[i]["rule"] == "assumed" and claim(causes[i + 1]) == (it, False)
               for i in starts)
    gone = causes[2 * len(starts):]
    members = {candidate(cause) for cause in [causes[i] for i in starts] + gone}
    assert any(group <= members for group in sheet.groups(*candidate(causes[0])))
    return {i + k: i for i in starts for k in (0, 1)}


def check_links(sheet, links):
    """Returns the branches, without their inner links."""
    branches, rests_on, outermost = [], [], 0
    for index, link in enumerate(links):
        causes, closed, is_outer = [links[i] for i in link["from"]], {}, "depth" not in link
        assert all(outermost <= cause < index for cause in link["from"])
        if link["rule"] in ("contradiction", "cases"):
            closed = check_lemma(sheet, link, causes)
        elif link["rule"] != "assumed":
            check_link(sheet, link, causes)
        elif is_outer:
            branches.append([])
            outermost = index
        rests_on.append({index} if link["rule"] == "assumed" else set().union(*(
            rests_on[cause] - ({link["from"][closed[i]]} if i in closed else set())
            for i, cause in enumerate(link["from"]))))
        if is_outer:
            assert rests_on[-1] <= {outermost}
            branches[-1].append(claim(link))
    return branches


def check_proof(sheet, step):
    branches = check_links(sheet, step["links"])
    effects = {(candidate(item), kind == "placements")
               for kind in ("placements", "eliminations") for item in step[kind]}
    (first, is_on), (last, ends_on) = branches[0][0], branches[0][-1]
    if step["proof"] == "contradiction":
        assert len(branches) == 1 and (last, not ends_on) in branches[0]
        assert effects == {(first, not is_on)}
    elif step["proof"] == "cases":
        cases = {branch[0] for branch in branches}
        assert cases == {(first, True), (first, False)} or any(
            cases == {(it, True) for it in group} for group in sheet.groups(*first))
        assert effects == {branch[-1] for branch in branches} and len(effects) == 1
    else:
        assert is_on and not ends_on and {first, last} in sheet.groups(*first)
        assert [link["from"] for link in step["links"][1:]] == [
            [i] for i in range(len(branches[0]) - 1)]
        for it, holds in effects:
            halves = {half for other, half in branches[0] if sheet.are_rivals(it, other)}
            assert not holds and halves == {True, False}


def check_path(puzzle, steps):
    return check_steps(Sheet(puzzle), steps)


def check_steps(sheet, steps):
    """Checks each chain. Returns the last sheet, and counts of the proofs and rules met."""
    met = Counter()
    for step in steps:
        effect = (step["eliminations"] + step["placements"])[0]
        assert step["explanation"].endswith(".") and effect["cell"] in step["explanation"]
        if step["rating"] >= 6.5 and "exclusion" not in step["technique"]:
            check_proof(sheet, step)
            met.update([f"by {step['proof']}", *(link["rule"] for link in step["links"])])
        for cell, digit in map(candidate, step["eliminations"]):
            sheet.marks[cell].remove(digit)
        for item in step["placements"]:
            sheet.place(*candidate(item))
    return sheet, met
