"""One graph that answers for every bake of an editor, and follows the changes between them."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.network import BakedNetwork, Chunk
from drivengine_core.lanes.routes import Router, router_for, set_top_speed
from drivengine_core.lanes.store import SPARE, GraphStore


class SharedIndex:
    def __init__(self) -> None:
        self._lock, self._store = threading.RLock(), GraphStore(SPARE)
        self._chunks: Mapping[int, Chunk] = {}
        self._router = router_for(self._store.graph)

    @contextmanager
    def showing(self, network: BakedNetwork) -> Iterator[tuple[Graph, Router]]:
        """They hold this network for as long as the context lasts."""
        with self._lock:
            if network.chunks is not self._chunks:
                self._change_to(network.chunks)
            yield self._store.graph, self._router

    def _change_to(self, chunks: Mapping[int, Chunk]) -> None:
        store, old, graph = self._store, self._chunks, self._store.graph
        dropped = [key for key, chunk in old.items() if chunks.get(key) is not chunk]
        # If this is interrupted, the next query starts afresh.
        self._store, self._chunks = GraphStore(SPARE), {}
        store.change(dropped, {key: it for key, it in chunks.items() if old.get(key) is not it})
        if store.graph is not graph:
            self._router = router_for(store.graph)
        set_top_speed(store.graph, self._router)
        self._store, self._chunks = store, chunks
