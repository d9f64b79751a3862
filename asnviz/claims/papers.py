"""What the two papers say. Where a paper shows one run, the claim is that most runs are like it."""

from typing import Any

from asnviz.claims import probes
from asnviz.claims.trial import Arm, Claim, Row, column, converged, trials_needed
from asnviz.plane.params import RULE_SETS

SECTION7 = Arm("section7", {}, probes.section7)
EXP1, EXP2, EXP3 = Arm("exp1", {}, probes.experiment1), Arm("exp2"), Arm("exp3")
EXP4, ONE_LAYER = Arm("exp4", {}, probes.experiment4), Arm("exp4", {"layer1": False}, probes.experiment4)
BOXES, EUCART = Arm("boxes", {}, probes.cartpole), Arm("eucart", {}, probes.cartpole)
UPHILL, RECRUITED, SUCCEEDS = column("uphill_share"), column("recruited"), column("succeeds")


def _reaches_ceiling(row: Row) -> bool:
    return row["first_ceiling_at"] is not None


def _early_ceiling(row: Row) -> bool:
    return (row["first_ceiling_at"] or 101) <= 100


def _pushes_if_few_nodes(row: Row) -> Any:
    return row["pushes"] if row["nodes"] <= 40 else None


def _pushes_if_many_nodes(row: Row) -> Any:
    return row["pushes"] if row["nodes"] > 40 else None


# fmt: off
CLAIMS = (
    Claim("Section 7 succeeds", SECTION7, SUCCEEDS, "share", 0.5, source="one run"),
    Claim("Section 7 succeeds with the rules as printed", Arm("section7", {"rules": "printed"}, probes.section7),
          SUCCEEDS, "share", 0.5, source="one run"),
    *(Claim(f"Section 7 succeeds less often with only {name} as printed ({value})",
            Arm("section7", {name: value}, probes.section7), SUCCEEDS, "share", SECTION7, below=True)
      for name, value in RULE_SETS["printed"].items()),
    Claim("Exp 1 stays within 1 of the top over steps 501 to 700", EXP1, column("near_top"), "share", 0.5,
          source="one run"),
    Claim("Exp 1: random situations raise the uphill share, by", EXP1, column("improvement"), "mean", 0.0,
          source="improves"),
    Claim("Exp 1: recruited fields peak in all four quadrants", EXP1, column("quadrants"), "share", 0.5,
          source="one run"),
    *(Claim(f"Exp {number}: mean uphill share", arm, UPHILL, "mean", 0.8, source="a good mapping")
      for number, arm in enumerate((EXP1, EXP2, EXP3, EXP4), 1)),
    *(Claim(f"Exp {number} needs few elements (median)", arm, RECRUITED, "median", 4.5, below=True, source="4")
      for number, arm in enumerate((EXP1, EXP2), 1)),
    Claim("Exp 3 recruits more elements than Exp 2 (median)", EXP3, RECRUITED, "median", EXP2, source="7 and 4"),
    Claim("Exp 3 recruits at least seven (median)", EXP3, RECRUITED, "median", 6.5, source="at least 7"),
    Claim("Exp 4 recruits eight (median)", EXP4, RECRUITED, "median", 7.5, source="8"),
    Claim("Exp 4 learns the appendix's four actions", EXP4, column("xor"), "share", 0.5, source="one run"),
    Claim("Layer 2 alone does not", ONE_LAYER, column("xor"), "share", EXP4, below=True, source="proved"),
    Claim("Layer 2 alone has a lower uphill share", ONE_LAYER, UPHILL, "mean", EXP4, below=True),
    Claim("Boxes reach a ceiling within 500 trials", BOXES, _reaches_ceiling, "share", 0.5, source="they learn"),
    Claim("Boxes reach one within 100 trials", BOXES, _early_ceiling, "share", 0.5),
    Claim("Boxes do worse without the critic", Arm("boxes", {"critic": False}), _reaches_ceiling, "share", BOXES,
          below=True),
    Claim("EUCART converges within 500 trials", EUCART, converged, "share", 0.5, source="8 of 10"),
    Claim("EUCART needs more trials than boxes (median)", EUCART, trials_needed, "median", BOXES,
          source="expected"),
    Claim("Some EUCART runs converge by trial 10", EUCART, lambda row: trials_needed(row) <= 10, "share", 0.0,
          source="1 of 10"),
    Claim("Nodes grow more in the first ten trials than the last ten, by", EUCART, column("slowing"), "mean", 0.0,
          source="rises, flattens"),
    Claim("After a ceiling, a trial that adds a node tends to fail", EUCART, column("fails_if_grew"), "mean", 0.5,
          source="dips"),
    Claim("One that adds none seldom does", EUCART, column("fails_if_not"), "mean", 0.5, below=True),
    Claim("Controllers with up to 40 nodes survive under half of the pushes", EUCART, _pushes_if_few_nodes, "mean",
          0.5, below=True, source="conjectured"),
    Claim("Those with more survive over half", EUCART, _pushes_if_many_nodes, "mean", 0.5, source="conjectured"),
    Claim("Boxes survive more pushes than EUCART", BOXES, column("pushes"), "mean", EUCART),
    Claim("Boxes survive more random starts than EUCART", BOXES, column("starts"), "mean", EUCART),
)
