"""JSON without the two things that Python's reader lets pass and that would hide a mistake."""

import codecs
import json
from collections import Counter
from collections.abc import Callable
from typing import Any

# Python imports a codec on first use, and no file may be opened after start-up.
for _name in ("8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be"):
    codecs.lookup(f"utf-{_name}")


def json_text(data: bytes, refusal: type[Exception]) -> str:
    """As `json.loads` would decode it."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(f"line {line} is not {error.encoding.upper()}: save it as UTF-8") from None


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
