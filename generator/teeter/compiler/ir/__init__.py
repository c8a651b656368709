"""The intermediate representation (IR): nodes, types, traversal and effect analysis."""
