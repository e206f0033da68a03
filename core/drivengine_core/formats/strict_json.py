"""JSON without the two things that Python's reader lets pass and that would hide a mistake."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any


def read_json(
    text: str,
    from_object: Callable[[dict[str, Any]], Any] = dict,
    from_float: Callable[[str], Any] = float,
) -> Any:
    """Raises ValueError, also for a repeated key, NaN or Infinity."""

    def checked(members: list[tuple[str, Any]]) -> Any:
        if len(unique := dict(members)) < len(members):
            key = Counter(key for key, _ in members).most_common(1)[0][0]
            raise ValueError(f"an object repeats the key {json.dumps(key)}")
        return from_object(unique)

    try:
        return json.loads(
            text, object_pairs_hook=checked, parse_float=from_float, parse_constant=_refuse_constant
        )
    except RecursionError as error:
        raise ValueError(str(error)) from None


def _refuse_constant(word: str) -> None:
    raise ValueError(f"it holds {word}, which is not a finite number")
