"""The plane's parameters. Defaults are the reconstructed rules, with everything past the paper off."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from asnviz.core.params import Parameters, Table, parameter

MAX_ELEMENTS = 64
MAX_BUMPS = 16

RULE_SETS: dict[str, dict[str, Any]] = {
    "reconstructed": {"gain": 25.0, "eligibility": "one", "prediction": "clean", "c1": 0.16, "c2": 0.1},
    "printed": {"gain": 1.0, "eligibility": "output", "prediction": "noisy", "c1": 0.08, "c2": 0.4},
}


class Bump(Table):
    """A hill, or with a negative height a pit."""

    x1: float = Field(ge=0, le=10)
    x2: float = Field(ge=0, le=10)
    height: float = Field(1.0, ge=-2, le=2)
    width: float = Field(2.0, ge=0.5, le=6)


Bumps = Annotated[tuple[Bump, ...], Field(max_length=MAX_BUMPS)]
ONE_HILL = (Bump(x1=5, x2=5, height=1, width=3),)
RULES, NETWORK, TASK, BEYOND = "Learning rules", "Network", "Task", "Past the paper"


# fmt: off
class PlaneParameters(Parameters):
    presets: ClassVar = {"rules": RULE_SETS}

    rules: Literal["reconstructed", "printed", "custom"] = parameter(
        "reconstructed", "Rule set",
        "Sets the next five values. 'printed' is the paper to the letter, and learns nothing; "
        "'reconstructed' is our reading, which works. Any other mix shows as 'custom'.", RULES)
    gain: float = parameter(
        25.0, "Payoff gain", "The reinforcement d is this times the change in payoff.", RULES, low=0, high=200)
    eligibility: Literal["one", "output"] = parameter(
        "one", "Layer-1 eligibility", "The winner's update is scaled by one, or by its output r.", RULES)
    prediction: Literal["clean", "noisy"] = parameter(
        "clean", "Layer-1 prediction", "The winner predicts d by its sum without, or with, its noise.", RULES)
    c1: float = parameter(0.16, "Layer-1 rate", "How fast receptive fields change.", RULES,
                          symbol="c₁", low=0, high=2)
    c2: float = parameter(0.1, "Layer-2 rate", "How fast the actions change.", RULES,
                          symbol="c₂", low=0, high=2)

    elements: int = parameter(9, "Elements", "The number of layer-1 elements.", NETWORK,
                              low=1, high=MAX_ELEMENTS, restart=True)
    layer1: bool = parameter(True, "Layer 1 on", "When off, layer 2 reads the inputs q instead.", NETWORK)
    noise1: float = parameter(0.1, "Layer-1 noise", "Standard deviation of the noise on each sum.", NETWORK,
                              symbol="σ₁", low=0, high=2)
    noise2: float = parameter(0.01, "Layer-2 noise", "Standard deviation of the noise that explores.", NETWORK,
                              symbol="σ₂", low=0, high=2)
    threshold: float = parameter(0.01, "Threshold", "How far an action must lead its opposite.", NETWORK,
                                 symbol="e", low=0, high=1)
    silenced: Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_ELEMENTS)], ...], Field(max_length=64)] = (
        parameter((), "Silenced", "Numbers of the elements that neither speak nor learn.", NETWORK,
                  control=False))
    learning: bool = parameter(True, "Learn", "When off, the weights are frozen.", NETWORK, control=False)

    bumps: Bumps = parameter(ONE_HILL, "Hills and pits", "The payoff: up to 16 tables of x1, x2, height "
                             "(−2 to 2) and width (0.5 to 6).", TASK, control=False)
    held: bool = parameter(False, "Hold", "Try each move and learn from it, but stay.", TASK, control=False)
    stride: float = parameter(0.2, "Stride", "How far one action moves the situation.", TASK,
                              symbol="a", low=0.01, high=2)
    restart_every: int = parameter(
        0, "Jump every", "Steps between jumps to a new situation; 0 for never. Placing the situation "
        "yourself sets it to 0.", TASK, low=0, high=100_000)

    restart_at: Literal["random", "worst"] = parameter(
        "random", "Jump to", "'worst' prefers places where recent moves did not raise the payoff.", BEYOND)
    period1: int = parameter(1, "Layer-1 period", "Layer 1 learns once in this many steps.", BEYOND,
                             low=1, high=100)
    period2: int = parameter(1, "Layer-2 period", "Layer 2 learns once in this many steps.", BEYOND,
                             low=1, high=100)
    groups: int = parameter(1, "Groups", "Elements compete only within this many groups of neighbours.",
                            BEYOND, low=1, high=MAX_ELEMENTS)
    neighbours: float = parameter(
        0.0, "Neighbours' share", "The elements on each side of a winner learn at this share of its rate.",
        BEYOND, low=0, high=1)
    direct: float = parameter(
        0.0, "Direct rate", "Above 0, layer 2 also reads the inputs q, and learns from them at this rate.",
        BEYOND, low=0, high=2)
    first_steps: int = parameter(
        0, "Head start", "Start from the weights of a run of this many steps on first_bumps, with a jump "
        "every 20.", BEYOND, low=0, high=100_000, restart=True)
    first_bumps: Bumps = parameter(ONE_HILL, "Head start's payoff", "The payoff of that earlier run.", BEYOND,
                                   restart=True, control=False)
    # fmt: on

    @model_validator(mode="after")
    def _name_the_rules(self) -> Self:
        """The name follows the values, so that it can never claim a rule set that is not in use."""
        matching = (
            name for name, values in RULE_SETS.items() if all(getattr(self, k) == v for k, v in values.items())
        )
        self.__dict__["rules"] = next(matching, "custom")
        return self
