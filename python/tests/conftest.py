import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def command():
    def run(*arguments, stdin=""):
        words = [sys.executable, "-m", "snakepath", *arguments]
        return subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8")

    return run
