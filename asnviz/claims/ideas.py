"""What the papers only proposed, and our tuned experiments. Each idea is set against the same seeds without it."""

from typing import Any

from asnviz import catalog
from asnviz.claims import probes
from asnviz.claims.trial import Arm, Claim, column, converged, trials_needed

UPHILL, RECRUITED, AREA, LOSS = map(column, ("uphill_share", "recruited", "field_area", "loss"))
AT_1000, AT_2000 = column("uphill_at_1000"), column("uphill_at_2000")
SHORT = {"ceiling": 20_000}  # keeps the decoder's variants quick; their baseline has it too
FAST = catalog.experiment("exp4-fast").parameters.differences(catalog.experiment("exp4").parameters)
JUMPS = {name: FAST[name] for name in ("restart_every", "restart_at")}
RATES = {name: value for name, value in FAST.items() if name not in JUMPS}


def _fields(experiment: str, **changes: Any) -> Arm:
    return Arm(experiment, changes, probes.receptive_fields)


def _early(experiment: str, **changes: Any) -> Arm:
    return Arm(experiment, changes, probes.early)


def _eucart(**changes: Any) -> Arm:
    return Arm("eucart", SHORT | changes)


SOFT, STURDY = Arm("soft", {}, probes.cartpole), Arm("soft-sturdy", {}, probes.cartpole)
TWIN_HILLS = catalog.experiment("exp2").parameters.values()["bumps"]

# fmt: off
CLAIMS = (
    Claim("Exp 1, period2=5: a faster layer 1 recruits more elements", _fields("exp1", period2=5), RECRUITED,
          "mean", _fields("exp1")),
    Claim("Exp 1, period2=5: its fields cover less of the plane", _fields("exp1", period2=5), AREA, "mean",
          _fields("exp1"), below=True),
    Claim("Exp 1, period1=5: a slower layer 1 has wider fields", _fields("exp1", period1=5), AREA, "mean",
          _fields("exp1")),
    Claim("Exp 1, 18 elements, groups=2: silencing the strongest costs less uphill share",
          _fields("exp1", elements=18, groups=2), LOSS, "mean", _fields("exp1", elements=18), below=True),
    Claim("Exp 1, 18 elements, neighbours=0.3: likewise", _fields("exp1", elements=18, neighbours=0.3), LOSS,
          "mean", _fields("exp1", elements=18), below=True),
    Claim("Exp 4, groups=3: a higher final uphill share", _early("exp4", groups=3), UPHILL, "mean", _early("exp4")),
    Claim("Exp 4, neighbours=0.3: a higher final uphill share", _early("exp4", neighbours=0.3), UPHILL, "mean",
          _early("exp4")),
    Claim("Exp 3, direct=0.02: a higher uphill share at step 1,000", _early("exp3", direct=0.02), AT_1000, "mean",
          _early("exp3")),
    Claim("Exp 4, direct=0.02: a higher final uphill share", _early("exp4", direct=0.02), UPHILL, "mean",
          _early("exp4")),
    Claim("Exp 4 after 2,000 steps on one hill: a higher uphill share at step 1,000",
          _early("exp4", first_steps=2000), AT_1000, "mean", _early("exp4")),
    Claim("Exp 4 after 2,000 steps on Exp 2's hills: likewise",
          _early("exp4", first_steps=2000, first_bumps=TWIN_HILLS), AT_1000, "mean", _early("exp4")),
    Claim("Exp 4, restart_at=worst: a higher uphill share at step 2,000", _early("exp4", restart_at="worst"),
          AT_2000, "mean", _early("exp4")),
    Claim("exp4-fast: mean uphill share at step 2,000", Arm("exp4-fast"), UPHILL, "mean", 0.9),
    Claim("Its rates and noise alone help Exp 4 at step 2,000", _early("exp4", **RATES), AT_2000, "mean",
          _early("exp4")),
    Claim("Its jumps alone help", _early("exp4", **JUMPS), AT_2000, "mean", _early("exp4")),
    *(Claim(f"Its settings raise Exp {n}'s uphill share{note}", Arm(f"exp{n}", settings), UPHILL, "mean",
            Arm(f"exp{n}"))
      for settings, note in ((RATES | JUMPS, ""), (RATES, ", even without its jumps")) for n in (1, 2, 3)),
    *(Claim(f"EUCART, priming={how}: more runs converge", _eucart(priming=how), converged, "share", _eucart())
      for how in ("nearest", "both", "critic", "action")),
    Claim("EUCART, clip=0.1: more runs converge", _eucart(clip=0.1), converged, "share", _eucart()),
    Claim("EUCART, mirror=true: fewer trials (median)", _eucart(mirror=True), trials_needed, "median", _eucart(),
          below=True),
    Claim("The soft decoder without mirror symmetry: fewer trials (median)", _eucart(decoder="soft"),
          trials_needed, "median", _eucart(), below=True),
    Claim("soft: runs that converge", SOFT, converged, "share", 0.98),
    Claim("soft: trials needed (median)", SOFT, trials_needed, "median", 12, below=True),
    Claim("soft: pushes survived", SOFT, column("pushes"), "mean", 0.95),
    Claim("soft-sturdy: trials needed (median)", STURDY, trials_needed, "median", 30, below=True),
    Claim("soft-sturdy: random starts survived", STURDY, column("starts"), "mean", 0.95),
    Claim("soft-sturdy: pushes survived", STURDY, column("pushes"), "mean", 0.95),
)
