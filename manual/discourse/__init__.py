"""The only reader of prose: what the words around a formula make of it."""
