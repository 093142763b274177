import sys

import pytest

from support import python_snippets, run


@pytest.mark.parametrize("snippet", python_snippets(heavy=True))
def test_a_snippet_runs_by_itself(snippet, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path))
    run(sys.executable, "-c", snippet, cwd=tmp_path)
