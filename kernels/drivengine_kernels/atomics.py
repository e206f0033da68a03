"""Words that several threads use at once. Uncompiled, there is only ever one thread.

What a thread wrote before it changed a word is seen by one that then finds the word changed.
"""

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.int64]


def add(words: Words, index: int, number: int) -> int:
    """Returns what was there."""
    return swap(words, index, words[index] + number)


def swap(words: Words, index: int, number: int) -> int:
    old, words[index] = int(words[index]), number
    return old


def exceeds(words: Words, index: int, number: int) -> bool:
    return bool(words[index] > number)


def pause() -> None:
    """In a loop that waits, it leaves the core to its other hardware thread."""
