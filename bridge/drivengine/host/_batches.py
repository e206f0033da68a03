"""Keeps what a host has built from a network in step with the network."""

from collections.abc import Callable

from drivengine._boundary import instance
from drivengine._network import Network


class BatchKeeper:
    """Calls `build(network, batch)` for each new batch and `discard(batch)` for each that is gone.

    A batch that has changed is discarded and built again.
    """

    def __init__(
        self, build: Callable[[Network, int], None], discard: Callable[[int], None]
    ) -> None:
        self._build, self._discard = build, discard
        self._network: Network | None = None
        self._digests: dict[int, int] = {}

    def update(self, network: Network) -> None:
        """Build and discard what has changed. It costs nothing while the network is the same."""
        if network is self._network:
            return
        digests = dict(instance(network, Network, "network").batches().tolist())
        for batch in [it for it, digest in self._digests.items() if digests.get(it) != digest]:
            self._discard(batch)
            del self._digests[batch]
        for batch in [it for it in digests if it not in self._digests]:
            self._build(network, batch)
            self._digests[batch] = digests[batch]
        self._network = network
