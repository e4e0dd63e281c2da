"""Who may see a component.

Unmarked, a card's components are seen by the seats that see the card, and all others by everyone.
"""

from typing import TypeVar

ComponentType = TypeVar("ComponentType", bound=type)

_MARK = "__cardecs_secrecy__"


def secret(component_type: ComponentType) -> ComponentType:
    """Class decorator: only the seat that owns the entity sees this. With no owner, nobody does."""
    setattr(component_type, _MARK, "secret")
    return component_type


def public(component_type: ComponentType) -> ComponentType:
    """Class decorator: everyone sees this, even on a hidden card, as they would see its back."""
    setattr(component_type, _MARK, "public")
    return component_type


def internal(component_type: ComponentType) -> ComponentType:
    """Class decorator for the table's own bookkeeping, which no view carries as a component."""
    setattr(component_type, _MARK, "internal")
    return component_type


def secrecy(component: object) -> str | None:
    return getattr(component, _MARK, None)
