"""A test that runs commands in a folder of its own."""

import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Mapping, Sequence
from pathlib import Path


class InEmptyFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def execute(
        self, command: Sequence[object], status: int, settings: Mapping[str, str]
    ) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env={**os.environ, **settings},
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}{result.stderr}")
        return result

    def call(self, *command: object, status: int = 0, **settings: str) -> str:
        """Returns standard output."""
        return self.execute(command, status, settings).stdout

    def refusal(self, *command: object, status: int, **settings: str) -> str:
        """Returns standard error, of a command that must print nothing else."""
        result = self.execute(command, status, settings)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text)
