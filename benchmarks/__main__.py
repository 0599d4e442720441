"""`python -m benchmarks` prints every table of docs/performance.md."""

from benchmarks import browser, classroom, library, reading
from benchmarks.report import print_table

for title, part in (
    ("In the browser", browser),
    ("A class", classroom),
    ("Library and server", library),
    ("Reading tables", reading),
):
    print(f"\n## {title}\n")
    print_table(part.measure())
