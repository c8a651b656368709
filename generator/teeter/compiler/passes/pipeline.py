"""Runs the lowering and optimization passes, and enforces Lua's limits."""

from ..ir import traversal, tree, types
from ..ir.effects import compute_block_effects, filter_heap_locations
from ..ir.module import Module
from ..ir.tree import Expression, Statement
from .copy_propagation import simplify_block
from .load_elimination import eliminate_redundant_loads
from .local_allocation import (
    MAX_LOCALS,
    MAX_UPVALUES,
    assign_local_names,
    coalesce_copies,
    count_peak_locals,
)
from .lowering import lower_block

_LUA51_HELPER_NAMES = ("math.min", "math.max")  # locals of the module in Lua 5.1


def run_constant_passes(
    codes: list[Expression], module: Module
) -> tuple[list[Statement], list[Expression]]:
    """Lower the components `codes` of a constant. Return its prelude and the new components."""
    result = tree.Return(codes)
    block = simplify_block(lower_block([result]))
    assign_local_names(block, module.used_names)
    return block[:-1], result.values


def run_function_passes(
    function: types.Function, code: tree.Function, used_names: set[str], module: Module
) -> None:
    """Lower and optimize `code` in place. All callees of `function` must be processed first."""
    body = lower_block(code.body)
    function.effects.reads, function.effects.writes = set(), set()  # recursion adds no effects
    effects = compute_block_effects(body)
    function.effects.reads = filter_heap_locations(effects.reads)
    function.effects.writes = filter_heap_locations(effects.writes)
    code.body = coalesce_copies(simplify_block(body))
    available_locals = MAX_LOCALS - len(code.parameters) - count_peak_locals(code.body)
    if available_locals < 0:
        message = f"`{function}` exceeds Lua's limit of {MAX_LOCALS} locals; split it"
        raise module.source.make_error(function.node, message)
    eliminate_redundant_loads(code, available_locals)
    assign_local_names([code], used_names | module.used_names)
    if len(_collect_upvalues(code, module)) > MAX_UPVALUES:
        message = f"`{function}` exceeds Lua's limit of {MAX_UPVALUES} upvalues; "
        raise module.source.make_error(function.node, message + "split it")


def _collect_upvalues(code: tree.Function, module: Module) -> set[str]:
    """Return the locals of `module` that `code` reads, excluding folded numeric constants."""
    names = {
        node.text if node.text in _LUA51_HELPER_NAMES else node.text.partition(".")[0]
        for node in traversal.collect_expressions(traversal.collect_inputs(code.body))
        if isinstance(node, tree.Name) and node.constant_value is None
    }
    return names & {*module.used_names, *_LUA51_HELPER_NAMES}
