"""The picture on the speed page."""

from pathlib import Path

from matplotlib.figure import Figure

from .measure import SCENARIOS, Results, short

OURS, PEER = "#1f6fb2", "#9aa0a6"
LINES = {"ratrace": OURS, "snatch": "#d9730d"}
AXES = {"models": "Models in the game", "terrain": "Pieces of terrain"}


def draw(results: Results, path: Path) -> None:
    figure = Figure(figsize=(12, 3.4), layout="constrained")
    bars, *curves = figure.subplots(1, 3, width_ratios=(4, 3, 3))

    names, rates = [rate.name for rate in results.rates], [rate.decisions_per_second for rate in results.rates]
    drawn = bars.barh(names, rates, color=[OURS if name in SCENARIOS else PEER for name in names])
    bars.bar_label(drawn, [short(rate) for rate in rates], padding=3)
    bars.set(title="Decisions a second into NumPy, two cores", xticks=[], xmargin=0.15)
    bars.invert_yaxis()
    bars.spines[["top", "right", "bottom"]].set_visible(False)

    for plot, (axis, label) in zip(curves, AXES.items(), strict=True):
        for scenario, colour in LINES.items():
            points = [(p.count, p.microseconds) for p in results.curve if (p.scenario, p.axis) == (scenario, axis)]
            plot.plot(*zip(*points, strict=True), "o-", color=colour, label=scenario)
        plot.set(title="µs per decision, one core", xlabel=label, xlim=(0, None), ylim=(0, None))
        plot.spines[["top", "right"]].set_visible(False)
        plot.legend(frameon=False)
    figure.savefig(path, dpi=110, metadata={"Software": None})
