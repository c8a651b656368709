"""Redundant load elimination: caches a field or list item in a local until it may be written.

Every load is first assigned to a temporary. Temporaries that are used once are then substituted
back. A store of the value that a location is known to contain is removed.
"""

from dataclasses import dataclass

from ..ir import traversal, tree
from ..ir.effects import compute_block_effects, compute_effects, get_stored_locations
from ..ir.traversal import is_access_path
from ..ir.tree import Expression, Statement
from ..ir.types import Effects, OptionalType
from ..ir.values import new_temporary
from ..names import to_camel_case
from .dead_code import eliminate_dead_code


@dataclass(slots=True)
class _CachedLoad:
    """A temporary that is a candidate to cache a location."""

    definition: tree.Assign
    location: Expression
    """The expression to substitute if the temporary is not retained."""
    saved_load_count: int = 0
    first_use: Expression | None = None
    """For a value that is being stored to `location`, the name node in that store."""


# By access path: the local that contains its value, and the locations that invalidate the entry.
_AvailableLoads = dict[str, tuple[tree.Name, set[str]]]


def eliminate_redundant_loads(function: tree.Function, available_locals: int) -> None:
    """Rewrite `function` to load each location once, adding at most `available_locals` locals."""
    eliminator = _LoadEliminator()
    function.body = eliminator.rewrite_block(function.body)
    reused_names = [name for name, cache in eliminator.caches.items() if cache.saved_load_count]
    retained = sorted(reused_names, key=lambda name: -eliminator.caches[name].saved_load_count)[
        :available_locals
    ]
    for name in retained:
        del eliminator.caches[name]
    function.body = _remove_caches(function.body, eliminator.caches)
    if eliminator.has_removed_store:
        function.body = eliminate_dead_code(function.body)


def _format_access_path(location: Expression) -> str:
    match location:
        case tree.Name():
            return location.text
        case tree.Member():
            return f"{_format_access_path(location.owner)}.{location.name}"
        case tree.Index():
            return f"{_format_access_path(location.owner)}[{_format_access_path(location.index)}]"
    return repr(location)


def _derive_temporary_label(location: Expression) -> str:
    if isinstance(location, tree.Member):
        return to_camel_case(location.name)
    items = to_camel_case(
        _format_access_path(traversal.get_operands(location)[0]).rpartition(".")[2]
    )
    return items[:-1] if items.isalpha() and items.endswith("s") else "item"


def _can_cache(node: Expression) -> bool:
    return (
        isinstance(node, tree.Member | tree.Index)
        and not _is_optional_field(node)
        and is_access_path(node)
    )


def _is_optional_field(node: Expression) -> bool:
    """Optional fields are never cached, because Luau refines their types by access path."""
    return isinstance(node, tree.Member) and isinstance(node.type, OptionalType)


class _LoadEliminator:
    """Visits a function in execution order, tracking the locations that are already loaded."""

    def __init__(self) -> None:
        self.caches: dict[str, _CachedLoad] = {}
        self._available: _AvailableLoads = {}
        self._written = Effects()
        """The locations that the current statement has written so far."""
        self.has_removed_store = False

    def rewrite_block(self, block: list[Statement]) -> list[Statement]:
        prelude: list[Statement] = []
        for node in block:
            self._written = Effects()
            if isinstance(node, tree.Loop):
                self._rewrite_loop(node, prelude)
            elif isinstance(node, tree.Assign):
                if self._is_redundant_store(node):
                    self.has_removed_store = True
                    continue
                self._rewrite_assignment(node, prelude)
            else:
                traversal.set_inputs(
                    node,
                    [
                        self._rewrite_expression(code, prelude)
                        for code in traversal.get_inputs(node)
                    ],
                )
            if isinstance(node, tree.If):
                self._rewrite_branches(traversal.get_child_blocks(node))
            prelude.append(node)
        return prelude

    def _rewrite_branches(self, blocks: list[list[Statement]]) -> None:
        before = surviving = self._available
        for block in blocks:
            self._available = dict(before)
            block[:] = self.rewrite_block(block)
            if not any(isinstance(node, tree.Return | tree.Jump) for node in block):
                surviving = {
                    key: old for key, old in surviving.items() if self._available.get(key) is old
                }
        self._available = surviving

    def _rewrite_loop(self, loop: tree.Loop, prelude: list[Statement]) -> None:
        effects = compute_block_effects([loop])
        if isinstance(loop.header, tree.While):
            self._invalidate_loads(effects)
            loop.header.condition = self._rewrite_expression(loop.header.condition, None)
        else:
            traversal.set_inputs(
                loop,
                [self._rewrite_expression(code, prelude) for code in traversal.get_inputs(loop)],
            )
            self._invalidate_loads(effects)
        before = dict(self._available)
        loop.body = self.rewrite_block(loop.body)
        self._available = before

    def _is_redundant_store(self, node: tree.Assign) -> bool:
        match node:
            case tree.Assign([target], [value], []) if is_access_path(target) and is_access_path(
                value
            ):
                available = self._available.get(_format_access_path(target))
                return target == value or (available is not None and available[0] == value)
        return False

    def _rewrite_assignment(self, node: tree.Assign, prelude: list[Statement]) -> None:
        targets, value = node.targets, node.values[0]
        declares_variable = len(targets) == 1 and node.locals and not node.locals[0].annotated
        if (
            declares_variable
            and _can_cache(value)
            and _format_access_path(value) not in self._available
        ):
            # Reuse the variable that the source declares for this location.
            node.values = [self._rewrite_operands(value, prelude)]
            self._mark_available(value, tree.Name(node.locals[0].name))
            return
        traversal.set_inputs(
            node, [self._rewrite_expression(code, prelude) for code in traversal.get_inputs(node)]
        )
        self._invalidate_loads(Effects(writes=get_stored_locations(node)))
        if len(targets) != 1 or not _can_cache(targets[0]):
            return
        if self._written.may_write(compute_effects(traversal.get_operands(targets[0])).reads):
            return
        if isinstance(value, tree.Binary | tree.Unary | tree.Call):
            cached_name = self._create_cache(targets[0], node.values[0], node.targets[0], prelude)
            node.values = [tree.Name(cached_name.text)]
            self.caches[cached_name.text].first_use = node.values[0]
        elif isinstance(value, tree.Name):
            self._mark_available(targets[0], value)

    def _rewrite_expression(self, node: Expression, prelude: list[Statement] | None) -> Expression:
        """Rewrite `node`. If `prelude` is None, `node` is conditional and starts no new cache."""
        if isinstance(node, tree.Name | tree.Literal):
            return node
        if _is_optional_field(node) and is_access_path(node):
            return node
        if not _can_cache(node):
            return self._rewrite_operands(node, prelude)
        if available := self._available.get(_format_access_path(node)):
            if cache := self.caches.get(available[0].text):
                cache.saved_load_count += 1
            return available[0]
        location = self._rewrite_operands(node, prelude)
        if prelude is None or self._written.may_write(compute_effects([node]).reads):
            return location
        return self._create_cache(node, location, location, prelude)

    def _rewrite_operands(self, node: Expression, prelude: list[Statement] | None) -> Expression:
        operands: list[Expression] = []
        for operand in traversal.get_operands(node):
            is_conditional = bool(operands) and traversal.is_short_circuit(node)
            operands.append(self._rewrite_expression(operand, None if is_conditional else prelude))
        if isinstance(node, tree.Call):
            self._invalidate_loads(node.effects)
        return traversal.replace_operands(node, operands)

    def _create_cache(
        self,
        source_path: Expression,
        value: Expression,
        location: Expression,
        prelude: list[Statement],
    ) -> tree.Name:
        local = new_temporary(
            _derive_temporary_label(source_path), getattr(source_path, "type", None)
        )
        prelude.append(definition := tree.define_local(local, value))
        self.caches[local.name] = _CachedLoad(definition, location)
        self._mark_available(source_path, name := tree.Name(local.name))
        return name

    def _mark_available(self, location: Expression, cached_name: tree.Name) -> None:
        self._available[_format_access_path(location)] = (
            cached_name,
            compute_effects([location, cached_name]).reads,
        )

    def _invalidate_loads(self, effects: Effects) -> None:
        if effects.writes:
            self._written.writes |= effects.writes
            self._available = {
                key: old for key, old in self._available.items() if not effects.may_write(old[1])
            }


def _remove_caches(block: list[Statement], dropped: dict[str, _CachedLoad]) -> list[Statement]:
    def restore_expression(node: Expression) -> Expression:
        if isinstance(node, tree.Name):
            if cache := dropped.get(node.text):
                return restore_expression(
                    cache.definition.values[0] if node is cache.first_use else cache.location
                )
            return node
        return traversal.replace_operands(
            node, [restore_expression(operand) for operand in traversal.get_operands(node)]
        )

    retained: list[Statement] = []
    for node in block:
        if not (isinstance(node, tree.Assign) and node.locals and node.locals[0].name in dropped):
            traversal.set_inputs(
                node, [restore_expression(code) for code in traversal.get_inputs(node)]
            )
            for inner in traversal.get_child_blocks(node):
                inner[:] = _remove_caches(inner, dropped)
            retained.append(node)
    return retained
