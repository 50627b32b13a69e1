"""What the tests of `ulpine nan` share."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

from empty_folder import InEmptyFolder

ULPINE = os.environ["ULPINE"]
ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests/nan/fixtures"
CALLER, CALLEE = FIXTURES / "linked_caller.cu", FIXTURES / "linked_callee.cu"


def line_of(source: Path, text: str) -> int:
    (number,) = (n for n, line in enumerate(source.read_text().split("\n"), 1) if text in line)
    return number


def expected_origins(source: Path) -> list[tuple[int, str, str, int]]:
    """The line, cause, fate and count of each `expect:` comment."""
    origins = []
    for number, line in enumerate(source.read_text().split("\n"), 1):
        if len(words := line.partition(" expect: ")[2].split()) == 3:
            origins.append((number, words[0], words[1], int(words[2])))
    return origins


def found_origins(report: Any) -> list[tuple[int, str, str, int]]:
    return sorted(
        (o["line"] or 0, o["cause"], o["fate"], o["count"] or 0) for o in report["origins"]
    )


class InFolder(InEmptyFolder):
    maxDiff = None

    def run_here(self, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, cwd=self.folder, env=os.environ | variables, capture_output=True, text=True
        )

    def nan(self, *arguments: str | Path) -> Any:
        """The JSON report, with the exit `status` and the program's `output`."""
        result = self.run_here(ULPINE, "nan", "--format", "json", *arguments)
        self.assertTrue(result.stdout, result.stderr)
        return json.loads(result.stdout) | {"status": result.returncode, "output": result.stderr}
