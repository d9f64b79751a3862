"""Numbers and symbols as a class reads them."""

from collections.abc import Iterable

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def figure(value: float, spec: str = ".4f") -> str:
    """With a true minus sign, and none on a zero."""
    text = format(value, spec if abs(value) < 1e5 or spec.endswith("g") else ".3g")
    return text.replace("-", "−") if text.strip("+-0.") else text.lstrip("+-")


def row(label: object, *values: float) -> list[str]:
    return [str(label), *(figure(value) for value in values)]


def listed(items: Iterable[object]) -> str:
    """'3', '3 and 8', '3, 4 and 8'."""
    *others, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


def compact(count: float) -> str:
    """1500 as 1.5k, for an axis."""
    for size, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(count) >= size:
            return figure(count / size, ".4g") + suffix
    return figure(count, ".6g")
