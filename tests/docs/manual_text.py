"""Reads code blocks, links and transcripts from the manual's Markdown."""

import re
from dataclasses import dataclass, field

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@dataclass
class Step:
    """A command of a transcript, and the lines that are shown below it."""

    command: str
    shown: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        stated = re.search(r"# status (\d+)$", self.command)
        return int(stated[1]) if stated else 0

    def shows(self, output: str) -> bool:
        pattern = "".join(
            r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
            for line in self.shown
        )
        return not self.shown or re.fullmatch(pattern, output.rstrip("\n") + "\n") is not None


def blocks(text: str, *languages: str) -> list[str]:
    return [body for language, body in BLOCK.findall(text) if language in languages]


def steps(text: str) -> list[Step]:
    found: list[Step] = []
    for block in blocks(text, "console"):
        if not block.startswith("$ "):
            raise ValueError(f"a console block must start with a command:\n{block}")
        for line in block.splitlines():
            if line.startswith("$ "):
                found.append(Step(line[2:]))
            else:
                found[-1].shown.append(line)
    return found


def links(text: str) -> list[str]:
    return re.findall(r"\]\(([^)\s]+)\)", BLOCK.sub("", text))


def anchors(text: str) -> set[str]:
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
