"""Results as Markdown tables, and the page that holds them."""

import re
from collections.abc import Iterable, Sequence

from .measure import Results, Row, short


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], numbers: range) -> str:
    """Pads the cells, so that the same text reads well in a terminal."""
    lines = [headings, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    rule = ["-" * (width - 1) + (":" if i in numbers else "-") for i, width in enumerate(widths)]
    lines.insert(1, rule)

    def pad(line: Sequence[str]) -> Iterable[str]:
        return (cell.rjust(widths[i]) if i in numbers else cell.ljust(widths[i]) for i, cell in enumerate(line))

    return "\n".join(f"| {' | '.join(pad(line))} |" for line in lines)


def _cells(row: Row, above: Row | None) -> list[str]:
    measure = "" if above and above.measure == row.measure else row.measure
    value = "" if row.value is None else f"{row.value:.{2 if row.value < 10 else 1}f}{row.unit}"
    return [measure, row.scenario, row.text, value]


def sections(results: Results) -> dict[str, str]:
    """Returns the text of each part that was measured."""
    texts = {"machine": results.machine}
    if rows := results.rows:
        headings = ("Measure", "Scenario", "From", "Result")
        texts["rows"] = _table(headings, map(_cells, rows, [None, *rows]), range(3, 4))
    if results.rates:
        texts["rates"] = _table(
            ("From Python", "Decisions/s", "Slowest to fastest", "Games/s", "Decisions/game", "Best setting"),
            (
                (
                    rate.name,
                    short(rate.decisions_per_second),
                    f"{short(min(rate.timings))} to {short(max(rate.timings))}",
                    short(rate.decisions_per_second / rate.decisions_per_game),
                    f"{rate.decisions_per_game:.0f}",
                    rate.setting,
                )
                for rate in results.rates
            ),
            range(1, 5),
        )
    if results.curve:
        lines: dict[tuple[str, str], list[str]] = {}
        for point in results.curve:
            lines.setdefault((point.scenario, point.axis), []).append(f"{point.count:.0f}: {point.microseconds:.2f}")
        cells = [(*line, ", ".join(points)) for line, points in lines.items()]
        texts["curve"] = _table(("Scenario", "Growing", "Count: µs per decision"), cells, range(0))
    return texts


def fill(page: str, results: Results) -> str:
    """Replaces what stands between <!-- NAME --> and <!-- /NAME --> with the section of that name."""
    for name, text in sections(results).items():
        match = re.search(f"<!-- {name} -->(.*)<!-- /{name} -->", page, re.DOTALL)
        if match is None:
            raise ValueError(f"the page has no place marked <!-- {name} -->")
        page = f"{page[: match.start(1)]}\n\n{text}\n\n{page[match.end(1) :]}"
    return page
