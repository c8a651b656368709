"""Side-effect analysis, which determines what code may be moved, removed or cached.

The location of a variable is `$name`. Heap locations are distinguished by field name only, and all
list items share one location. The analysis is conservative: it can only overstate a conflict.
"""

from . import traversal, tree
from .tree import Expression, Statement
from .types import Effects

LIST_ITEMS_LOCATION = "[]"
ASSERTION_LOCATION = "!"  # the location that an `assert` writes, so that it is never eliminated


def get_location(node: Expression) -> str | None:
    """Return the location that `node` itself reads, or that a store to `node` writes."""
    match node:
        case tree.Name():
            return f"${node.text}"
        case tree.Member():
            return node.name
        case tree.Index() | tree.Unary("#"):
            return LIST_ITEMS_LOCATION
    return None


def get_stored_locations(node: Statement) -> set[str]:
    """Return the locations that `node` itself assigns."""
    targets = node.targets if isinstance(node, tree.Assign) else []
    return {location for target in targets if (location := get_location(target))}


def compute_effects(roots: list[Expression]) -> Effects:
    """Return the effects of `roots`, including those of their callees."""
    effects = Effects()
    for node in traversal.collect_expressions(roots):
        if location := get_location(node):
            effects.reads.add(location)
        elif isinstance(node, tree.Call):
            effects.reads |= node.effects.reads
            effects.writes |= node.effects.writes
    return effects


def has_side_effects(roots: list[Expression]) -> bool:
    """Return whether evaluating `roots` may write any location."""
    return any(
        type(node) is tree.Call and node.effects.writes
        for node in traversal.collect_expressions(roots)
    )


def compute_block_effects(block: list[Statement]) -> Effects:
    """Return the effects of all statements of `block`."""
    effects = compute_effects(traversal.collect_inputs(block))
    for node in traversal.collect_statements(block):
        effects.writes |= get_stored_locations(node)
        if isinstance(node, tree.Loop) and isinstance(node.header, tree.GenericFor):
            effects.reads.add(LIST_ITEMS_LOCATION)
    return effects


def filter_heap_locations(locations: set[str]) -> set[str]:
    """Return the `locations` that are visible to a caller, which excludes variables."""
    return {location for location in locations if not location.startswith("$")}
