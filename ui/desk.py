"""What one visitor has brought. It lives in their session's memory and nowhere else."""

from dataclasses import dataclass

from ui.dataset import Dataset

OWN = "own"


@dataclass
class Desk:
    dataset: Dataset | None = None
    last_request: str | None = None
