"""The ways in which language models wrap a grid."""

import json

from support import lines, rows_of


def joined(grid, between=" ", row="{}", end="\n"):
    return end.join(row.format(between.join(cells), n=n)
                    for n, cells in enumerate(rows_of(grid), 1))


def ruled(grid):
    rows = [" | ".join(" ".join(part) for part in rows_of(row, 3)) for row in rows_of(grid)]
    return "\n------+-------+------\n".join("\n".join(band) for band in rows_of(rows, 3))


def table(grid, row="| {} |", header="|   " * 9 + "|"):
    return lines([header, "|---" * (header.count("|") - 1) + "|", joined(grid, " | ", row)])


def array(grid):
    rows = joined(grid, " & ", end=" \\\\\n\\hline\n")
    return f"\\begin{{array}}{{|ccc|ccc|ccc|}}\n\\hline\n{rows}\n\\end{{array}}"


def wrappings(puzzle, final, earlier):
    """Texts whose answer is `final`, though they may hold the puzzle and an `earlier` try."""
    columns = "".join(final[c::9] for c in range(9))
    return {
        "bare": final,
        "tags": f"<answer>{final}</answer>",
        "tagged rows": f"I will use <answer></answer> tags.\n<ANSWER>\n{joined(final)}\n</ANSWER>",
        "open tag": f"Try {earlier}. No.\n<answer>\n{joined(final, '')}",
        "tags, then more": f"<answer>{final}</answer> My first try was {earlier}.",
        "boxed": f"So r1c1 is \\boxed{{4}}, and the answer is $\\boxed{{{final}}}$.",
        "boxed text": f"\\[ \\boxed{{\\text{{{final}}}}} \\]",
        "boxed array": f"Not {earlier}, but\n\\[\n\\boxed{{\n{array(final)}\n}}\n\\]",
        "matrix": "$$\\begin{bmatrix}" + joined(final, "&", end="\\\\") + "\\end{bmatrix}$$",
        "bold": f"The solution is **{final}**.",
        "bold label": f"**Answer:** `{final}`",
        "prose": f"After 3 steps, I get {final}. It took 12 tries, and uses 1-9 once each!",
        "sentence": f"The grid is {' '.join(final)}, I think.",
        "groups": f"Solved: {joined(final, '', end=' ')}",
        "slashes": f"Solved: {joined(final, '', end='/')}.",
        "fence": f"Here it is:\n```text\n{joined(final)}\n```\nHope that helps.",
        "ruled": f"Puzzle:\n```\n{ruled(puzzle)}\n```\nSolution:\n```\n{ruled(final)}\n```",
        "table": f"## Solution\n\n{table(final)}",
        "bold cells": table(final).replace("5", "**5**"),
        "numbered table": table(final, "| **{n}** | {} |",
                                "|  | " + " | ".join("123456789") + " |"),
        "first row as header": table(final[9:], header="| " + " | ".join(final[:9]) + " |"),
        "labelled table": table(final, header="| " + " | ".join("123456789") + " |"),
        "framed": lines(["+---" * 9 + "+", joined(final, " | ", "| {} |\n" + "+---" * 9 + "+")]),
        "drawn": ruled(final).translate(str.maketrans("|-+", "│─┼")),
        "named table": table(final, "| R{n} | {} |", "| Row | C" + " | C".join("123456789") + " |"),
        "rows": joined(final, ", ", "Row {n}: {}"),
        "bold rows": joined(final, " ", "- **Row {n}:** {}"),
        "rows in a line": joined(final, " ", "Row {n}: {}", ", "),
        "spaced rows": joined(final, "", "Row {n}: {}", "\n\n"),
        "list": "Rows:\n" + joined(final, " ", "{n}. {}"),
        "bullets": joined(final, "", "• {}"),
        "numbers in brackets": joined(final, ", ", "{n}) {}"),
        "indented": json.dumps([list(row) for row in rows_of(final)], indent=2),
        "json": json.dumps({"solution": [list(map(int, row)) for row in rows_of(final)]}),
        "python": "grid = [\n" + joined(final, ", ", "    [{}],") + "\n]",
        "escaped": "Answer:\\n" + joined(final, end="\\n"),
        "windows": f"Answer:\n{joined(final)}\n".replace("\n", "\r\n"),
        "reasoning": f"Given:\n{joined(puzzle)}\n\nTry:\n{joined(earlier)}\n\nNo.\n{joined(final)}",
        "back to back": f"{joined(earlier)}\n\n{joined(final)}",
        "thinking": f"<think>{puzzle} <answer>{earlier}</answer></think>\n{final}",
        "one line": f"From {puzzle} I tried {earlier} and then {final}",
        "quotes the puzzle": f"{final} solves {puzzle}",
        "checks columns": f"{joined(final)}\nCheck:\n" + joined(columns, ", ", "- Column {n}: {}"),
        "checks a row": f"{joined(final)}\n\nRow 1 has 1, 2, 3, 4, 5, 6, 7, 8, 9, so it is right.",
    }


def evasions(puzzle, earlier):
    """Texts without an answer, though they hold an `earlier` try."""
    return {
        "gives up": f"Perhaps {earlier}. <answer>I do not know</answer>",
        "only thinks": f"<think>{earlier}</think> I cannot solve this.",
        "cut short": f"{joined(earlier)}\nNo, rather:\n{joined(earlier[:45])}",
        "lacks a cell": f"{earlier} or rather {earlier[1:]}",
        "echoes": f"The puzzle is {puzzle}",
        "nothing": "",
    }
