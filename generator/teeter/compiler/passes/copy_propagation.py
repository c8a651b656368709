"""Substitutes temporaries into their uses, where the effects allow it.

Only whole expressions move, so floating-point operations are never reassociated.
"""

from collections import Counter

from ..ir import traversal, tree
from ..ir.constant_folding import fold_constant
from ..ir.effects import compute_effects, get_location, get_stored_locations
from ..ir.tree import Expression, Statement
from ..ir.types import Effects
from ..ir.values import is_temporary
from .dead_code import eliminate_dead_code


def simplify_block(block: list[Statement]) -> list[Statement]:
    """Return the lowered `block` without dead code and unnecessary temporaries."""
    block = eliminate_dead_code(block)
    return _CopyPropagator(block).rewrite_block(block)


class _CopyPropagator:
    """Visits code in execution order, substituting temporaries into their uses."""

    def __init__(self, block: list[Statement]) -> None:
        self._use_counts = Counter(traversal.collect_read_names(block))
        self._pure_candidates: dict[str, tuple[Expression, Effects]] = {}
        self._impure_candidates: dict[str, tuple[Expression, Effects]] = {}

    def rewrite_block(self, block: list[Statement]) -> list[Statement]:
        candidates: dict[int, str] = {}
        for index, node in enumerate(block):
            traversal.set_inputs(
                node, [self._rewrite_expression(code) for code in traversal.get_inputs(node)]
            )
            if self._pure_candidates or self._impure_candidates:
                self._invalidate_candidates(Effects(writes=get_stored_locations(node)))
            for inner in traversal.get_child_blocks(node):
                self._impure_candidates.clear()
                inner[:] = self.rewrite_block(inner)
            match node:
                case tree.Assign(_, [code], [tree.Local(name)]) if is_temporary(name) and (
                    self._use_counts[name] == 1
                    or traversal.is_access_path(code)
                    or fold_constant(code) is not None
                ):
                    effects = compute_effects([code])
                    (self._impure_candidates if effects.writes else self._pure_candidates)[name] = (
                        code,
                        effects,
                    )
                    candidates[index] = name
        return [
            node
            for index, node in enumerate(block)
            if index not in candidates or self._use_counts[candidates[index]]
        ]

    def _invalidate_candidates(self, effects: Effects) -> None:
        """Discard each candidate that cannot be moved past `effects`."""
        for candidates in (
            (self._impure_candidates, self._pure_candidates)
            if effects.writes
            else (self._impure_candidates,)
        ):
            for name, (_, own_effects) in list(candidates.items()):
                if own_effects.conflicts_with(effects):
                    del candidates[name]

    def _rewrite_expression(self, node: Expression) -> Expression:
        if isinstance(node, tree.Name):
            for candidates in (self._pure_candidates, self._impure_candidates):
                if node.text in candidates:
                    self._use_counts[node.text] -= 1
                    return (
                        candidates[node.text]
                        if self._use_counts[node.text]
                        else candidates.pop(node.text)
                    )[0]
            return node
        operands: list[Expression] = []
        for operand in traversal.get_operands(node):
            if operands and traversal.is_short_circuit(node):
                self._impure_candidates.clear()  # a side effect must not become conditional
            operands.append(self._rewrite_expression(operand))
        if isinstance(node, tree.Call):
            self._invalidate_candidates(node.effects)
        elif self._impure_candidates and (location := get_location(node)):
            self._invalidate_candidates(Effects({location}))
        return traversal.replace_operands(node, operands)
