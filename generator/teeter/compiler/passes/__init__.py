"""Transformations of the IR: lowering, optimization and local allocation."""
