import gc
import os
import threading

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_leaked_thread():
    yield
    assert [thread.name for thread in threading.enumerate() if thread.name.startswith("asnviz")] == []


@pytest.fixture
def fonts(qapp):
    from asnviz.panels.theme import load_fonts

    load_fonts()


@pytest.fixture
def open_window(qtbot, tmp_path):
    """Opens windows, and fails the test if one of them met an unexpected error."""
    from driving import Driver

    drivers = []

    def open_one(source="section7", size=(1280, 720)):
        drivers.append(Driver(source, tmp_path / "data", size))
        return drivers[-1]

    gc.disable()  # as the program does: a collection on the simulation thread can crash Qt
    yield open_one
    for driver in drivers:
        driver.close()
    gc.collect()
    gc.enable()
    assert [error for driver in drivers for error in driver.crashes] == []


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, and returns its exit code, output and errors."""
    from asnviz.cli import main

    def run(*arguments):
        code = 0
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as exit:
            code = exit.code
        return (code, *capsys.readouterr())

    return run
