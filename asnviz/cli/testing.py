"""`claims` and `check`: the commands that put something to the test."""

from asnviz.cli.options import Flag, print_table, progress


def claims(*, ideas: Flag = False, seeds: int | None = None, first_seed: int = 1000, markdown: Flag = False) -> None:
    """Measure each claim of the papers, now. It takes about a minute.

    Parameters
    ----------
    ideas
        Measure the ideas that go past the papers instead.
    seeds
        Seeds a claim: 200 on the plane and 100 for the cart-pole if not given.
    first_seed
        The first of them.
    markdown
        Print a Markdown table.
    """
    from asnviz.claims import ideas as past_the_papers
    from asnviz.claims import papers, trial

    chosen = (past_the_papers if ideas else papers).CLAIMS
    rows: list[list[str]] = []
    try:
        with progress("Measuring") as report:
            for finding in trial.findings(chosen, seeds, first_seed):
                rows.append(finding.cells)
                report(len(rows), len(chosen))
    finally:  # Ctrl-C still shows what was measured
        header, *body = ([row[0], *row[2:]] if ideas else row for row in (list(trial.COLUMNS), *rows))
        if markdown and body:
            print(*("| " + " | ".join(row) + " |" for row in (header, ["---"] * len(header), *body)), sep="\n")
        elif body:
            print_table(header, body)


def check(*lesson: str) -> None:
    """Play lessons with no window and test their goals.

    Parameters
    ----------
    lesson
        A .toml file or a shipped lesson's name. All the shipped lessons if not given.
    """
    from asnviz import lessons
    from asnviz.core.errors import located

    for source in lesson or lessons.shipped():
        read = lessons.read(source)
        with located(source):
            read.check()
        goals = sum(page.goal is not None for page in read.pages)
        print(f"{read.title}: every page plays ({len(read.pages)}) and every goal is reached ({goals}).")
