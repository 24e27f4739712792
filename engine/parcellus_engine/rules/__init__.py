"""The rules of Parcellus: pure functions over frozen data, on the standard library alone."""
