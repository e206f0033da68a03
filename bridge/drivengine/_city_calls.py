"""A simulation's calls about the population, and a designer's verbs."""

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine_core.traffic import inputs


class CityCalls(Calls):
    def populate(self, count: int, *, physical: int = 0) -> None:
        """Keep `count` ambient cars on the road, and ask for bodies for `physical` of them.

        They are spread over the map at once. One that leaves by an open edge is replaced at an
        open edge. If not all of them fit, `stats().shortfall` says so.
        """
        self._submit(inputs.Populate(integer(count, "count"), integer(physical, "physical")))
