import sys
from pathlib import Path

import pytest

from bench import __main__ as bench
from bench import learning, released, report, stepping
from bench.measure import Entrant, Plan, Point, Progress, Rate, Results, Row

PAGE = Path(__file__).parents[4] / "docs" / "speed.md"
TINY = Plan(
    repeats=1,
    seconds=0.01,
    batch_sizes=(4,),
    usual_games=2,
    few_games=8,
    many_games=16,
    memory_games=16,
    opponent_games=2,
    curve_games=1,
)


def test_the_rows_that_need_no_peer_run_and_are_saved(tmp_path):
    path = tmp_path / "results.json"
    results = bench.run(["variants", "games", "opponents", "memory", "curve"], TINY, path)
    assert Results.parse(path.read_text()) == results
    assert [row.scenario for row in results.rows] == list(TINY.scenarios) * 6
    assert all(row.value is not None for row in results.rows)
    most = {(point.scenario, point.axis): point.count for point in results.curve}
    assert most["ratrace", "models"] >= 80
    assert most["snatch", "models"] >= 120
    assert min(most["ratrace", "terrain"], most["snatch", "terrain"]) > 60
    with pytest.raises(SystemExit, match="left out released, steps, train"):
        bench.publish(path, tmp_path / "speed.md")


def test_each_entrant_is_timed_in_its_best_setting():
    peer = Entrant({"slow": lambda _: 1.0, "fast": lambda _: 2.0}, 10)
    *ours, theirs = stepping.race_ours(TINY, {"peer": peer})
    assert (theirs.setting, theirs.decisions_per_second) == ("fast", 2.0)
    assert [rate.name for rate in ours] == [name + end for end in ("", ", entities") for name in TINY.scenarios]
    assert all(rate.decisions_per_second > 0 and rate.decisions_per_game > 5 for rate in ours)


def test_a_commit_that_the_history_lacks_is_named_with_the_cure():
    with pytest.raises(SystemExit, match=r"commit 0000000, which git cannot find.*--unshallow"):
        released.build("0000000")


def test_our_trainer_is_followed_as_it_runs():
    run = learning.ours(1, "--set", "training.batch=256", "--set", "training.hidden=[16]")
    assert learning.steps_per_second(run, 0.01) > 0


def test_a_lucky_iteration_does_not_reach_the_target():
    def run():
        for second, score in enumerate([0.9, 0.5, 0.9, 0.6, 0.85, 0.85], 1):
            yield Progress(second, 1000 * second, 500, score)

    assert learning.time_to_target(run(), 10) == (6, "6.0 s (6k steps)")
    assert learning.time_to_target(run(), 5) == (None, "not within 5 s (best 0.75)")


def test_the_page_has_a_place_for_every_section_and_keeps_its_prose():
    results = Results(
        "An abacus", [], [Row("Beads", "snatch", "", 1.5)], [Rate("peer", "", 9, 3, [9])], [Point("snatch", "x", 1, 2)]
    )
    page = report.fill(PAGE.read_text(encoding="utf-8"), results)
    assert all(text in page for text in report.sections(results).values())
    assert "make bench" in page
    assert report.fill(page, results) == page


def test_an_unknown_row_is_refused_with_the_choices(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sys, "argv", ["bench", "steps,speed", "--results", str(tmp_path / "results.json")])
    with pytest.raises(SystemExit):
        bench.main()
    assert "no row 'speed': choose from released, steps" in capsys.readouterr().err
