"""The cart-pole's parameters. Defaults are the 1995 paper's, with everything past the paper off."""

from typing import Any, ClassVar, Literal

from asnviz.core.params import Parameters, parameter

MAX_NODES = 4096

_PUBLISHED = {"beta": 0.5, "gamma": 0.95, "delta": 0.9, "lambda": 0.8, "radius": 0.2, "clip": 0.0}
_SCALES = {"scale_xd": 1.5, "scale_thd": 1.5}
DECODERS: dict[str, dict[str, Any]] = {
    "eucart": {"alpha": 0.8} | _PUBLISHED | _SCALES,
    "boxes": {"alpha": 1000.0} | _PUBLISHED | _SCALES,
    "soft": {"alpha": 2.0, "beta": 2.0, "gamma": 0.98, "delta": 0.75, "lambda": 0.6, "radius": 0.18}
    | {"clip": 0.25, "scale_xd": 1.1, "scale_thd": 1.0},
}
DECODER, LEARNING, PHYSICS, TRIALS, BEYOND = ("Decoder", "ASE and ACE", "Cart and pole", "Trials", "Past the paper")


# fmt: off
class CartPoleParameters(Parameters):
    presets: ClassVar = {"decoder": DECODERS}

    decoder: Literal["eucart", "boxes", "soft"] = parameter(
        "eucart", "Decoder", "What carves up the state space. Choosing one also sets the learning constants, "
        "radius, scales and clipping that go with it.", DECODER, restart=True)
    radius: float = parameter(0.2, "Radius", "A state this far from every centre starts a new node.", DECODER,
                              symbol="R", low=0.02, high=1)
    scale_x: float = parameter(2.4, "x scale (m)", "The position that maps to the edge of the unit cube.",
                               DECODER, low=0.1, high=10, restart=True)
    scale_xd: float = parameter(1.5, "ẋ scale (m/s)", "Likewise for the cart's speed.", DECODER,
                                low=0.1, high=10, restart=True)
    scale_th: float = parameter(12.0, "θ scale (°)", "Likewise for the angle.", DECODER,
                                low=1, high=90, restart=True)
    scale_thd: float = parameter(1.5, "θ̇ scale (rad/s)", "Likewise for the pole's speed.", DECODER,
                                 low=0.1, high=10, restart=True)

    alpha: float = parameter(0.8, "Action rate", "How fast the ASE's weights change.", LEARNING,
                             symbol="α", low=0, high=10_000)
    beta: float = parameter(0.5, "Critic rate", "How fast the ACE's predictions change.", LEARNING,
                            symbol="β", low=0, high=10)
    gamma: float = parameter(0.95, "Discount", "How much a failure one step later counts.", LEARNING,
                             symbol="γ", low=0, high=1)
    delta: float = parameter(0.9, "Action trace", "How much of the ASE's trace outlasts a step.", LEARNING,
                             symbol="δ", low=0, high=0.999)
    lambda_: float = parameter(0.8, "Critic trace", "How much of the ACE's trace outlasts a step.", LEARNING,
                               symbol="λ", low=0, high=0.999, alias="lambda")
    sigma: float = parameter(0.01, "Noise", "Standard deviation of the noise that explores.", LEARNING,
                             symbol="σ", low=0, high=10)
    critic: bool = parameter(True, "Critic on", "When off, the ASE hears only of failures.", LEARNING)
    learning: bool = parameter(True, "Learn", "When off, weights and nodes are frozen.", LEARNING, control=False)

    half_length: float = parameter(0.5, "Half pole (m)", "From the hinge to the pole's middle.", PHYSICS,
                                   symbol="l", low=0.1, high=2)
    cart_mass: float = parameter(1.0, "Cart (kg)", "The cart's mass.", PHYSICS, symbol="M", low=0.1, high=10)
    pole_mass: float = parameter(0.1, "Pole (kg)", "The pole's mass.", PHYSICS, symbol="m", low=0.01, high=5)
    force: float = parameter(10.0, "Force (N)", "The size of each push.", PHYSICS, symbol="F", low=0, high=50)
    cart_friction: float = parameter(0.0005, "Track friction", "Between cart and track.", PHYSICS, low=0, high=1)
    pole_friction: float = parameter(0.000002, "Hinge friction", "Between pole and cart.", PHYSICS,
                                     low=0, high=0.01)

    ceiling: int = parameter(500_000, "Ceiling", "A trial that lasts this many steps ends unpunished.", TRIALS,
                             low=1, high=10_000_000)
    trials: int = parameter(500, "Trials", "A run ends after this many.", TRIALS, low=1, high=100_000)
    streak: int = parameter(10, "Converged after", "This many ceilings in a row count as convergence.", TRIALS,
                            low=1, high=100)
    stop_converged: bool = parameter(True, "Stop if converged", "When off, a run plays all its trials.", TRIALS)
    random_starts: float = parameter(
        0.0, "Random starts", "Trials start within this share of 2.4 m, 1.5 m/s, 12° and 1.5 rad/s.", TRIALS,
        low=0, high=1)
    volunteer: bool = parameter(False, "Volunteer", "The arrow keys drive the cart, and the learner rests.",
                                TRIALS, control=False)

    priming: Literal["none", "nearest", "action", "critic", "both"] = parameter(
        "none", "Prime new nodes", "A new EUCART node copies its nearest neighbour, or takes its neighbours' "
        "mean, weighted by experience, for the action, the critic or both.", BEYOND)
    clip: float = parameter(0.0, "Clip weights", "Above 0, each failure clips the ASE's weights to this size.",
                            BEYOND, low=0, high=1000)
    mirror: bool = parameter(False, "Mirror symmetry", "Build in that a mirrored state needs the opposite push.",
                             BEYOND, restart=True)
    softness: float = parameter(0.6, "Softness", "How widely the soft decoder blends, in radii.", BEYOND,
                                symbol="h", low=0.05, high=2)
