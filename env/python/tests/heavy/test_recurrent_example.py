import json
import re
import shlex
import urllib.request

from support import started


def test_it_trains_is_rated_runs_the_gauntlet_and_plays_at_the_table(run_example, tmp_path):
    command = "recurrent_self_play.py", "--updates", 2, "--envs", 2, "--games", 2, "--out", "my gru"
    status, output = run_example(*command)
    assert status == 0, output
    assert "give --overwrite" in run_example(*command)[1]
    assert re.search(r"^against random: \d", output, re.MULTILINE)
    assert re.search(r"^gauntlet-v\d+: .* overall, in 16 games", output, re.MULTILINE)

    view = shlex.split(re.search("To play against it: (.*)", output)[1])
    with started(*view, "--listen", "127.0.0.1:0", cwd=tmp_path, env={"HOME": str(tmp_path)}) as table:
        url = table.stdout.readline().split()[-1]

        def post(**fields):
            request = urllib.request.Request(f"{url}/request", json.dumps(fields).encode())
            request.add_header("Content-Type", "application/json")
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                reply = json.load(response)
            assert "error" not in reply
            return reply

        report = post(op="start", players=[view[-1]] * 2)
        while report["waiting"]:
            report = post(op="advance", game=report["game"])
        moved = {report["view"]["models"][e["model"]].get("seat") for e in report["events"] if e["type"] == "move"}
        assert moved >= report["outcome"]["returns"].keys()
