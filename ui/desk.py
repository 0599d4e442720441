"""What one visitor has brought. It lives in their session's memory and nowhere else."""

from dataclasses import dataclass, field

from ui.dataset import Dataset
from ui.text import Words
from ui.worksheet import Worksheet

OWN = "own"


@dataclass
class Desk:
    sheet: Worksheet | None = None
    earlier: list[Worksheet] = field(default_factory=list)  # for undo, the latest last
    dragging: bool = False
    messages: list[Words] = field(default_factory=list)  # about the last events, until they are shown
    last_request: str | None = None

    @property
    def dataset(self) -> Dataset | None:
        return self.sheet.line if self.sheet else None
