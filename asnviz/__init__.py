"""Watch a reinforcement learner invent its own features."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asnviz.catalog import InputError, Run, study

__all__ = ["InputError", "Run", "study"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `asnviz --help` does not pay for numpy and numba.
    if name in __all__:
        return getattr(import_module("asnviz.catalog"), name)
    raise AttributeError(f"module 'asnviz' has no attribute {name!r}")
