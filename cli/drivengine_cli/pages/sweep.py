"""The page of a sweep: flow against density, with the knee."""

from collections.abc import Sequence

from drivengine_cli.pages import charts, markup
from drivengine_cli.pages.markup import element
from drivengine_cli.sweep.knee import HEADER, Findings
from drivengine_cli.sweep.trials import Outcome, Study

_DENSITY = "cars on each km of lane"


def sweep_page(name: str, study: Study, outcomes: Sequence[Outcome], findings: Findings) -> bytes:
    rules = {}
    if findings.knee is not None and findings.recommended is not None:
        rules[f"recommended: {findings.recommended:g}"] = findings.recommended
        rules[f"knee: {findings.knee:g}"] = findings.knee

    def plot(title: str, figure: str, height: int) -> str:
        means = [(it.density, getattr(it, figure)) for it in findings.levels]
        runs = [(it.density, getattr(it, figure)) for it in outcomes]
        return charts.chart(title, _DENSITY, means, runs, rules, (1000, height))

    return markup.page(
        f"Density sweep of {name}",
        element("h2", findings.verdict),
        element(
            "p",
            f"Each dot is one run, measured for {study.seconds:g} s after {study.warm_up:g} s, at "
            f"{study.hz:g} Hz. The line joins the means. The knee is where one more car adds a "
            "quarter of the flow that each gives at the lowest density.",
        ),
        plot("Flow, cars an hour a lane", "flow", 400),
        plot("Mean speed, m/s", "mean_speed", 240),
        markup.table(HEADER, (it.cells() for it in findings.levels)),
    )
