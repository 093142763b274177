"""The ONNX models of the champions, flat and entity, in onnxruntime and in onnxruntime-web."""

import base64
import functools
import json
import sys
from collections import namedtuple

import numpy as np
import onnx
import onnxruntime
import pytest

from skirmish_gym import Batch

from support import REPOSITORY, SCENARIOS, run, skirmish, snippets, started

OBSERVATIONS = 1000
TOLERANCE = 1e-4
GAMES = 50

MLP_OPS = {"Gemm", "Relu", "Sub", "Mul", "Add"}
ENTITY_OPS = {*MLP_OPS, "Gather", "Reshape", "Concat", "MatMul", "ReduceSum", "ReduceMax", "Abs", "Sign"}

Model = namedtuple("Model", ["scenario", "role", "path", "spec", "vectors"])


@pytest.fixture(scope="module", params=[*SCENARIOS, "assassin-entities", "ratrace-entities", "snatch-entities"])
def models(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    scenario = request.param.removesuffix("-entities")
    skirmish("export", f"champion:{request.param}", "--out", folder, "--vectors", OBSERVATIONS)
    spec, vectors = (json.loads((folder / name).read_text()) for name in ("spec.json", "vectors.json"))
    assert set(spec["models"]) == set(spec["roles"])
    tensors = {role: {k: np.array(v, np.float32) for k, v in rows.items()} for role, rows in vectors["roles"].items()}
    return [Model(scenario, role, folder / name, spec, tensors[role]) for role, name in spec["models"].items()]


@pytest.fixture(scope="session")
def python():
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = functools.cache(lambda path: onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"]))
    return lambda model, obs, mask: session(model.path).run(["logits", "value"], {"obs": obs, "mask": mask})


@pytest.fixture(scope="session")
def web():
    def infer(model, obs, mask):
        tensors = {"obs": base64.b64encode(obs.tobytes()).decode(), "mask": base64.b64encode(mask.tobytes()).decode()}
        print(json.dumps({"model": str(model.path), "rows": len(obs), **tensors}), file=node.stdin, flush=True)
        reply = json.loads(node.stdout.readline())
        return [
            np.frombuffer(base64.b64decode(reply[k]), np.float32).reshape(len(obs), -1) for k in ("logits", "value")
        ]

    with started("node", REPOSITORY / "cmd/cli/testdata/web-runtime.js") as node:
        yield infer


@pytest.fixture(params=["python", "web"])
def runtime(request):
    return request.getfixturevalue(request.param)


def in_batches(runtime, model, obs, mask, size):
    assert len(obs) == OBSERVATIONS
    parts = [runtime(model, obs[i : i + size], mask[i : i + size]) for i in range(0, len(obs), size)]
    return [np.concatenate(outputs) for outputs in zip(*parts, strict=True)]


def test_each_model_passes_the_checker_and_is_plain_enough_for_old_runtimes(models):
    for model in models:
        onnx.checker.check_model(model.path, full_check=True)
        proto = onnx.load(model.path)
        assert (proto.ir_version, [(o.domain, o.version) for o in proto.opset_import]) == (7, [("", 13)])
        ops = MLP_OPS if model.spec["encoding"] == "flat" else ENTITY_OPS
        assert {node.op_type for node in proto.graph.node} == ops
        assert {p.key: p.value for p in proto.metadata_props} == {"scenario": model.spec["id"], "role": model.role}
        size, actions = model.spec["obs_size"], model.spec["actions"]
        for ports, widths in (
            (proto.graph.input, {"obs": size, "mask": actions}),
            (proto.graph.output, {"logits": actions, "value": 1}),
        ):
            float32 = onnx.TensorProto.FLOAT
            assert list(ports) == [
                onnx.helper.make_tensor_value_info(k, float32, ["batch", n]) for k, n in widths.items()
            ]


def games_of(model, count, **options):
    return Batch(model.scenario, count, encoding=model.spec["encoding"], **options)


def load(batch, model):
    batch.load("exported", model.path.with_name("policy.safetensors"))
    return "exported"


def test_the_spec_is_the_one_that_the_server_gives(models):
    with games_of(models[0], 1) as batch:
        served = json.loads(json.dumps(vars(batch.spec)))
    del served["vocabulary"]  # it is for drawing the table
    assert {key: models[0].spec[key] for key in served} == served


@pytest.fixture(scope="session")
def kernels(tmp_path_factory):
    program = tmp_path_factory.mktemp("kernels") / "logits"
    run("go", "build", "-trimpath", "-o", program, "./agents/export/testdata/logits", cwd=REPOSITORY)
    return program


@pytest.fixture(scope="module")
def played(models, kernels):
    """For each model, decisions from the policy's games against itself, with the outputs that Go played them by."""
    with games_of(models[0], 32) as batch:
        batch.reset(1)
        games, spec = batch.rollout(load(batch, models[0]), 400), batch.spec
    found = []
    for model in models:
        own = np.flatnonzero(np.array(spec.roles)[games.seat] == model.role)
        rows = np.unravel_index(np.random.default_rng(0).choice(own, OBSERVATIONS, replace=False), games.seat.shape)
        obs, mask, file = games.obs[rows], games.mask[rows], model.path.with_suffix(".obs")
        file.write_bytes(obs.tobytes())
        text = run(kernels, file.with_name("policy.safetensors"), spec.roles.index(model.role), file)
        logits = np.where(mask, np.loadtxt(text.splitlines(), np.float32), model.spec["masked_logit"])
        value = games.value[rows][:, None]
        found.append({"obs": spec.scale(obs), "mask": np.float32(mask), "logits": logits, "value": value})
    return found


@pytest.mark.parametrize("size", [1, 256])
def test_every_output_matches_gos_in_real_games(models, played, runtime, size, request, record_property):
    for model, in_play in zip(models, played, strict=True):
        for source, want in {"vectors.json": model.vectors, "the kernels": in_play}.items():
            assert len(np.unique(want["obs"], axis=0)) > 0.9 * OBSERVATIONS
            outputs = in_batches(runtime, model, want["obs"], want["mask"], size)
            for name, got in zip(("logits", "value"), outputs, strict=True):
                assert got.shape == want[name].shape
                largest, where = float(np.abs(got - want[name]).max()), f"{model.spec['id']} {model.role}"
                record_property(f"{source}, {name}, {request.node.callspec.params['runtime']}", (largest, where))
                assert largest <= TOLERANCE, f"{where}: {name} differ from those of {source}"
            assert (outputs[0][want["mask"] == 0] == model.spec["masked_logit"]).all()


def luck(seeds, seat, decisions):
    """The engine's Decision.Luck as a fraction, so that a model can draw the very actions that the policy would."""

    def splitmix(z):
        z = z + np.uint64(0x9E3779B97F4A7C15)
        z = (z ^ z >> 30) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ z >> 27) * np.uint64(0x94D049BB133111EB)
        return z ^ z >> 31

    salt = np.uint64(int.from_bytes(b"luck", "big") << 32)
    return (splitmix(splitmix(seeds ^ salt) + np.uint64(4 * decisions + seat)) >> 16) / 2**48


def play(model, seat, runtime=None):
    """Plays a seat against the script, by the model or else by its policy. Returns each game's moves and score."""
    seeds, moves, scores = np.arange(GAMES, dtype=np.uint64), [[] for _ in range(GAMES)], {}
    seats = model.spec["seats"]
    opponents = {other: "scripted" for other in seats if other != seats[seat]}
    with games_of(model, GAMES, opponents=opponents, autoreset="off") as batch:
        policy, step, decisions = load(batch, model), batch.reset(seeds=seeds.tolist()), 0
        while (live := np.flatnonzero(step.seat == seat)).size:
            actions = batch.act(policy)
            if runtime:
                logits, _ = runtime(model, batch.spec.scale(step.obs[live]), np.float32(step.mask[live]))
                totals = np.exp(np.float64(logits) - logits.max(-1, keepdims=True)).cumsum(-1)
                actions[live] = (totals / totals[:, -1:] <= luck(seeds[live], seat, decisions)[:, None]).sum(-1)
            for game in live:
                moves[game].append(actions[game])
            step, decisions = batch.step(actions), decisions + 1
            scores |= {final.env: final.outcome.score(seats[seat]) for final in step.final}
    return moves, [scores[game] for game in range(GAMES)]


def test_whole_games_go_and_score_as_the_policys_do(models, runtime):
    for seat, role in enumerate(models[0].spec["roles"]):
        model = next(model for model in models if model.role == role)
        moves, scores = play(model, seat, runtime)
        want_moves, want_scores = play(model, seat)
        same = sum(a == b for a, b in zip(moves, want_moves, strict=True))
        # Once in a long while, rounding tips a draw over to a neighbouring action.
        assert same >= GAMES - 1
        assert abs(sum(scores) - sum(want_scores)) <= 1


def test_the_examples_in_the_manual_run(tmp_path):
    skirmish("export", "champion:assassin", "--out", tmp_path / "bundle")
    (tmp_path / "node_modules").symlink_to(REPOSITORY / "cmd/node_modules")
    (in_python,), (in_node,) = snippets("docs/export.md", "python"), snippets("docs/export.md", "js")
    assert run(sys.executable, "-c", in_python, cwd=tmp_path).strip()
    assert float(run("node", "--input-type=module", "--eval", in_node, cwd=tmp_path)) <= TOLERANCE
