"""Rewards for completions, and verdicts on moves."""

import contextlib
import itertools
import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from . import _core
from ._forms import Form, PuzzlesLike, adopt, as_json, is_missing, open_column
from ._reading import Batch
from ._result import Result
from ._table import Box, Table, box_text, run


class Moves(Result):
    """A row for each move. `source` counts the texts from 1, and `move` is as it was written.

    `status` is right, wrong, breaks_rule, filled, out_of_range, unreadable or gave_up. `detail`
    says why, and never gives away the solution.
    """

    source: Any
    move: Any
    status: Any
    detail: Any


def as_text(value: object) -> str:
    """Valid UTF-8, which is empty for what is no text."""
    if isinstance(value, bytes | bytearray):
        return value.decode(errors="replace")
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


def is_single(value: object) -> bool:
    return isinstance(value, str | bytes | bytearray | Mapping) or not isinstance(value, Iterable)


def as_list(value: Any) -> list[Any]:
    if column := open_column(value):
        return column[0]
    value = value.tolist() if hasattr(value, "tolist") else value
    return [value] if is_single(value) else list(value)


def text_of_part(part: object) -> str:
    if not isinstance(part, Mapping):
        return as_text(part)
    is_reply = as_text(part.get("type")) in ("", "text", "output_text")
    return as_text(part.get("text")) if is_reply and part.get("thought") is not True else ""


def reply_in(completion: object) -> str:
    """The text of the assistant's last turn, without its reasoning and its calls of tools."""
    parts = as_list(completion)
    turns = [turn for turn in parts
             if isinstance(turn, Mapping) and ("role" in turn or "content" in turn)]
    if turns:
        own = [turn for turn in turns
               if as_text(turn.get("role")).lower() in ("", "assistant", "model")]
        parts = as_list(own[-1].get("content")) if own else []
    return "\n".join(map(text_of_part, parts))


def column_of(name: str, value: Any, length: int) -> list[Any]:
    """A single value stands for itself in every row, as does a box such as (3, 2)."""
    if is_single(value) or name == "box" and isinstance(value, tuple) and \
            list(map(type, value)) == [int, int]:
        return [value] * length
    items = as_list(value)
    if len(items) != length:
        raise ValueError(f"{name} has {len(items)} values for {length} completions")
    return items


def as_field(value: Any) -> Any:
    if isinstance(value, bytes):
        return as_text(value)
    return value.tolist() if hasattr(value, "tolist") else as_json(value)


def parse_record(record: str, box: str | None, prompt: str) -> Table:
    """A prompt counts only if it reads back, and a box only if the puzzle has such boxes."""
    fields = json.loads(record)
    prompted = [json.dumps({**fields, "prompt": json.loads(prompt)})] if prompt else []
    for text, shape in itertools.product([*prompted, record], [box, None] if box else [None]):
        with contextlib.suppress(ValueError):
            table = run("parse", texts=(text,), field="puzzle", box=shape)
            if table.box:
                return table
    # A text alone is read as `solve` reads it, so that a fault gets the same words.
    is_alone = len(fields) == 1 and isinstance(fields["puzzle"], str)
    return run("parse", texts=(fields["puzzle"] if is_alone else record,),
               field=None if is_alone else "puzzle")


def as_prompted(puzzle: Any) -> Any:
    """Numbers above 9 become the letters that `prompt` shows, so replies may have either."""
    if isinstance(puzzle, list | tuple | np.ndarray):
        with contextlib.suppress(ValueError, TypeError):
            if np.asarray(puzzle, float).size > 81 and (table := adopt(puzzle)[0]).is_one:
                return Result(table, Form(), "puzzle")._column("puzzle")[1][0] or puzzle
    return puzzle


def fields_of_puzzles(puzzle: Any) -> dict[str, Any]:
    """A batch knows more than its strings say: the rules that it was given, and its boxes."""
    if is_single(puzzle):
        return {"puzzle": puzzle}
    items = [puzzle] if isinstance(puzzle, Batch) else as_list(puzzle)
    if not items or not isinstance(items[0], Batch):
        return {"puzzle": list(map(as_prompted, items))}
    return {"puzzle": [text for batch in items for text in batch],
            "box": [batch._table.box for batch in items for _ in batch],
            "rules of the batch": [rules for batch in items for rules in batch._given_rules()]}


def reward(*, completions: Any, puzzle: Any, prompts: Any = None, **columns: Any) -> list[float]:
    """A reward for each completion, in the form that TRL's `reward_funcs` have.

    It is 1 for a right answer. A wrong one gets partial credit, from -1 to below 1, of which chance
    earns 0. No grid, several grids, a copy of the puzzle or a fixed pattern gets 0.

    completions  Strings, or lists of messages, of which the assistant's last counts.
    puzzle       The puzzle of each. One that is malformed or has no solution raises `Error`.
    prompts      Those that `prompt` wrote add their rules to the puzzle. Others are ignored.
                 Without it, a column `prompt` counts.
    columns      Those that state rules, such as `rules`, count as they do in a file, and `box`
                 counts if it is a shape such as "3x2". All others are ignored.
    """
    replies = [reply_in(completion) for completion in as_list(completions)]
    stated = {name: value for name, value in columns.items()
              if _core.may_state_rules(as_text(name))}
    fields = {name: column_of(name, value, len(replies))
              for name, value in (fields_of_puzzles(puzzle) | stated).items()}
    boxes = fields.pop("box", [None] * len(replies))
    prompts = columns.get("prompt") if prompts is None else prompts
    asked = [] if prompts is None else as_list(prompts)
    rows_of: dict[tuple[str, str | None, str], list[int]] = {}
    for row, box in enumerate(boxes):
        record = {name: values[row] for name, values in fields.items()
                  if not is_missing(values[row])}
        if "puzzle" not in record:
            raise _core.Error(f"puzzle[{row}]: no value")
        prompt = json.dumps(asked[row], default=str) if len(asked) == len(replies) else ""
        key = json.dumps(record, default=as_field), box_text(box), prompt
        rows_of.setdefault(key, []).append(row)
    rewards: dict[int, float] = {}
    for key, rows in rows_of.items():
        table = run("reward", parse_record(*key), texts=tuple(replies[row] for row in rows),
                    first_id=rows[0] + 1, threads=1)
        rewards.update(zip(rows, Result(table, Form(), "reward")._column("reward")[1].tolist()))
    return [rewards[row] for row in range(len(replies))]


def check_moves(puzzles: PuzzlesLike, moves: Any, *, box: Box = None, alphabet: str | None = None,
                rules: str = "", max_guesses: int | None = 100_000) -> Moves:
    """Judges moves such as "r1c4=7 r2c2=3", in order. A right one stays on the board.

    moves        One text for all the puzzles, a text for each, or many texts for one puzzle. Each
                 text starts from the puzzle itself.
    max_guesses  Where a puzzle has several solutions, for the search for one that has the move.

    A puzzle that is malformed or has no solution raises `Error`.
    """
    table, form = adopt(puzzles, box, alphabet, rules)
    texts = tuple(map(reply_in, as_list(moves))) * (table.length if is_single(moves) else 1)
    judged = run("moves", table, texts=texts, is_one=form.is_one, max_guesses=max_guesses,
                 threads=1)
    return Moves(judged, Form(), "source move status detail")
