"""python tests/manual_tables.py  rewrites the manual's page of parameters from their declarations."""

import json

from asnviz import catalog
from asnviz.view import View

PAGE = catalog.RESOURCES / "manual" / "parameters.md"
OPENING = """# Parameters

Use these names with `--set`, in Python, in scenario files and in lessons. ↻ marks one that needs a restart. In Python,
write `lambda_` for `lambda`. An experiment may start from other values than these defaults.
"""
SECTIONS = (
    ("The plane", catalog.WORLDS["plane"].parameters, ""),
    ("The cart-pole", catalog.WORLDS["cartpole"].parameters, ""),
    ("View options", View, "For `--view` and a lesson's `view`. They never change a run.\n\n"),
)


def allowed(declared):
    if declared.low is not None:
        return f"{declared.low:g} to {declared.high:,.10g}"
    return ", ".join(declared.choices) or ("true, false" if declared.kind is bool else "a list")


def page():
    parts = [OPENING]
    for title, model, remark in SECTIONS:
        defaults = model().values()
        rows = ["| Name | Default | Allowed | Meaning |", "| --- | --- | --- | --- |"]
        for name, declared in model.declarations().items():
            default = "one hill" if name.endswith("bumps") else json.dumps(defaults[name]).strip('"')
            meaning = f"{declared.label}. {declared.help}"
            rows.append(f"| `{name}`{' ↻' * declared.restart} | {default} | {allowed(declared)} | {meaning} |")
        parts.append(f"## {title}\n\n{remark}" + "\n".join(rows) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
