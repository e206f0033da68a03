"""The speed limit at each place of a lane: from a sign, its own record, or else its road's."""

from drivengine_core.formats.opendrive.signals import Signal, Signals
from drivengine_core.formats.opendrive.topology import Piece, Topology


class Speeds:
    def __init__(self, topology: Topology, signals: Signals) -> None:
        self._topology, self._signals = topology, signals
        self._carried_in: dict[Piece, float | None] = {}

    def at(self, piece: Piece, s: float) -> float | None:
        return self._signed(piece, s) or self._recorded(piece, s)

    def changes(self, piece: Piece) -> list[float]:
        """The places, within its section or not, at which the limit may change."""
        return [
            *self._topology.lane(piece).speed.starts,
            *self._topology.roads[piece.road].types.starts,
            *(sign.s for sign in self._signs(piece)),
        ]

    def lowest(self, pieces: tuple[Piece, ...]) -> float | None:
        limits = []
        for piece in pieces:
            section = self._topology.section(piece)
            inside = (s for s in self.changes(piece) if section.start < s < section.end)
            limits += [self.at(piece, s + 1e-6) for s in (section.start, *inside)]
        return min(filter(None, limits), default=None)

    def _recorded(self, piece: Piece, s: float) -> float | None:
        road = self._topology.roads[piece.road]
        return self._topology.lane(piece).speed.at(s) or road.types.at(s).speed

    def _signs(self, piece: Piece) -> list[Signal]:
        """In the order in which they are passed."""
        signs = [it for it in self._signals.on(piece) if it.meaning.kind in ("limit", "limit_ends")]
        return sorted(signs, key=lambda sign: sign.s, reverse=not piece.forward)

    def _signed(self, piece: Piece, s: float) -> float | None:
        passed = [sign for sign in self._signs(piece) if (sign.s <= s) == piece.forward]
        return passed[-1].meaning.speed if passed else self._limit_on_entering(piece)

    def _limit_on_entering(self, piece: Piece) -> float | None:
        """A sign holds from lane to lane, up to a sign, a junction or a road of another limit."""
        trail: dict[Piece, None] = {}  # an ordered set
        limit = None
        while piece not in trail:
            if piece in self._carried_in:
                limit = self._carried_in[piece]
                break
            trail[piece] = None
            if (before := self._upstream(piece)) is None:
                break
            if before.road != piece.road and self._states_a_new_limit(before, piece):
                break
            if signs := self._signs(before):
                limit = signs[-1].meaning.speed
                break
            piece = before
        self._carried_in |= dict.fromkeys(trail, limit)
        return limit

    def _states_a_new_limit(self, before: Piece, piece: Piece) -> bool:
        old = self._recorded(before, self._topology.section(before).s_at(before.leaving_end))
        new = self._recorded(piece, self._topology.section(piece).s_at(piece.entering_end))
        return new is not None and new != old

    def _upstream(self, piece: Piece) -> Piece | None:
        """A lane that begins beside others takes the limit of the traffic that changes into it."""
        lanes = self._topology.section(piece).lanes.values()
        abreast = [piece._replace(lane=lane.id) for lane in lanes if piece.forward in lane.ways]
        abreast.sort(key=lambda other: abs(other.lane - piece.lane))
        return next(filter(None, map(self._topology.upstream, abreast)), None)
