import sys

import pytest

from support import python_snippets, run


@pytest.mark.parametrize("snippet", python_snippets(heavy=False))
def test_a_snippet_runs_by_itself_and_warns_of_nothing(snippet, tmp_path):
    run(sys.executable, "-W", "error", "-c", snippet, cwd=tmp_path)
