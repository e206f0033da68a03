"""Hands out ranges of a table's rows and takes them back, so that a table is used over again."""

from bisect import bisect_left


class Arena:
    def __init__(self) -> None:
        self.end = 0  # of the last range that is in use
        self._gaps: list[tuple[int, int]] = []  # from and to, ascending and never touching

    def take(self, count: int) -> range:
        """The first gap that is large enough, or else new rows."""
        for index, (start, stop) in enumerate(self._gaps if count else ()):
            if stop - start >= count:
                self._gaps[index : index + 1] = [(start + count, stop)] * (stop - start > count)
                return range(start, start + count)
        self.end += count
        return range(self.end - count, self.end)

    def give_back(self, rows: range) -> None:
        if not rows:
            return
        start, stop, gaps = rows.start, rows.stop, self._gaps
        index = bisect_left(gaps, (start, stop))
        if index < len(gaps) and gaps[index][0] == stop:
            stop = gaps.pop(index)[1]
        if index > 0 and gaps[index - 1][1] == start:
            index -= 1
            start = gaps.pop(index)[0]
        if stop == self.end:
            self.end = start
        else:
            gaps.insert(index, (start, stop))


def capacity(present: int, needed: int, spare: float) -> int:
    """How many rows a table should have. It changes only when it is too small or half empty."""
    return present if needed <= present <= 2 * needed else needed + int(needed * spare)
