"""The mark of a picture that is only there to be tapped. The gallery imports it before a stage."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Thumbnail:
    """On a card that is never enlarged, since that would hide the others on offer."""
