"""Any game as a PettingZoo or a Gymnasium environment. It needs the extra `pettingzoo`."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError(
        f"cardecs.learning needs {error.name}. Run: pip install 'cardecs[pettingzoo]'"
    ) from None

from cardecs.learning.aec_env import AECEnv
from cardecs.learning.gym_env import GymEnv

gymnasium.register("cardecs/Game-v0", "cardecs.learning:GymEnv")

__all__ = ["AECEnv", "GymEnv"]
